import { asText, without } from '../../../schema/json.ts';
import { resolveReference } from '../../../schema/references.ts';
import { mapSchema } from '../../../schema/subschemas.ts';
import type { Schema } from '../../../schema/types.ts';
import { claimName } from '../../../tool/name.ts';

/**
 * The same schema with all that its references point to, apart from the root, copied into `$defs`. Its parts can
 * then be moved about without a reference losing its target.
 */
export function withTargetsInDefs(root: Schema): Schema {
  const names = new Map<Schema, string>();
  const taken = new Set<string>();

  function nameOf(target: Schema, reference: string): string {
    const wanted = reference.slice(reference.lastIndexOf('/') + 1).replace(/[^A-Za-z\d]+/g, '_') || 'part';
    const name = names.get(target) ?? claimName(wanted, taken);
    names.set(target, name);
    return name;
  }

  function redirected(schema: Schema): Schema {
    return mapSchema(without(schema, '$defs', 'definitions'), (part) => {
      const target = resolveReference(part.$ref, root);
      return target && target !== root
        ? { ...part, $ref: `#/$defs/${nameOf(target, asText(part.$ref))}` }
        : part;
    });
  }

  const schema = redirected(root);
  // A map's iterator also visits the targets that are found on the way.
  const definitions = Array.from(names, ([target, name]) => [name, redirected(target)] as const);
  return names.size > 0 ? { ...schema, $defs: Object.fromEntries(definitions) } : schema;
}
