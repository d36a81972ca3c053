import { asArray, sameJson, withKey } from '../../../schema/json.ts';
import type { Schema } from '../../../schema/types.ts';

const NULL = { type: 'null' };

/** A schema that also takes null, with its title and description still on the outside. */
export function orNull(schema: Schema): Schema {
  if (schema.type === 'null') return schema;
  if (schema.type !== undefined && schema.const === undefined) {
    const type = [...new Set([schema.type, 'null'].flat())];
    const values = Array.isArray(schema.enum) ? [...new Set([...schema.enum, null])] : undefined;
    return withKey({ ...schema, type }, 'enum', values);
  }
  const { title, description, ...rest } = schema;
  const branches = Object.keys(rest).join() === 'anyOf' ? asArray(rest.anyOf) : [rest];
  const anyOf = [...branches.filter((branch) => !sameJson(branch, NULL)), NULL];
  return withKey(withKey({ anyOf }, 'title', title), 'description', description);
}
