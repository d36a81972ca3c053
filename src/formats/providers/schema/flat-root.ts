import { asArray, asObject, asText, distinctJson, isObject, own, without } from '../../../schema/json.ts';
import { merged } from '../../../schema/merge.ts';
import { propertiesOf } from '../../../schema/references.ts';
import type { Json, Schema } from '../../../schema/types.ts';
import { REFUSED_AT_ROOT } from '../../../tool/advice/providers.ts';
import type { Reporter } from '../../writable.ts';
import { withTargetsInDefs } from './references.ts';

const REFUSED = Object.keys(REFUSED_AT_ROOT);

/** A schema whose root is one plain object, with the inputs of all its branches. Most already are, and stay as they are. */
export function withFlatRoot(given: Schema, report: Reporter): Schema {
  if (![...REFUSED, '$ref'].some((keyword) => keyword in given)) return given;
  const root = withTargetsInDefs(given);
  const combined = merged(root, root);
  const lost = REFUSED.filter((keyword) => keyword in combined);
  if (lost.length === 0)
    report('change', 'The parts of the schema were merged, since its root must be one object.');
  else
    report(
      'loss',
      `The root cannot have "${lost.join('", "')}". All inputs are offered side by side, and only the tool checks how they go together.`,
    );

  const flat = flatten(root, root, new Map());
  const description = [asText(flat.description), choiceInWords(combined, root)].filter(Boolean).join('\n');
  return { ...flat, type: 'object', ...(description && { description }) };
}

/** OpenAI also wants "properties", even if there are none. */
export function withOpenAiRoot(given: Schema, report: Reporter): Schema {
  const schema = withFlatRoot(given, report);
  return { ...schema, properties: schema.properties ?? {} };
}

/** `done` keeps references from being followed in circles, or many times over. */
function flatten(schema: Schema, root: Schema, done: Map<Schema, Schema>): Schema {
  const known = done.get(schema);
  if (known) return known;
  done.set(schema, {});
  const combined = merged(schema, root);
  const unions = unionsOf(combined).map((union) => union.map((branch) => flatten(branch, root, done)));
  const alwaysRequired = unions.flatMap((branches) =>
    asArray(branches[0]?.required).filter((name) =>
      branches.every(({ required }) => asArray(required).includes(name)),
    ),
  );
  const flat = {
    ...without(combined, ...REFUSED),
    properties: { ...propertiesOfAny(unions.flat()), ...asObject(combined.properties) },
    required: [...new Set([...asArray(combined.required), ...alwaysRequired])],
  };
  done.set(schema, flat);
  return flat;
}

/** The branches of each union, also of those that merging left in `allOf`. */
function unionsOf(combined: Schema): Schema[][] {
  return [combined, ...asArray(combined.allOf).map(asObject)]
    .flatMap(({ anyOf, oneOf }) => [anyOf, oneOf])
    .filter((union) => Array.isArray(union))
    .map((union) => union.filter(isObject));
}

function propertiesOfAny(branches: Schema[]): Schema {
  const entries = Array.from(propertiesOf(branches), ([name, schemas]): [string, Json] => {
    const anyOf = distinctJson(schemas);
    return [name, anyOf.length > 1 ? { anyOf } : (anyOf[0] ?? {})];
  });
  return Object.fromEntries(entries);
}

/** So that the model still hears which inputs go together. */
function choiceInWords(combined: Schema, root: Schema): string {
  const sets = (unionsOf(combined)[0] ?? []).map((branch) => {
    const { required, properties } = merged(branch, root);
    const inputs = asArray(required)
      .map(asText)
      .map((name) => {
        const fixed = asObject(own(asObject(properties), name)).const;
        return fixed === undefined ? name : `${name} = ${JSON.stringify(fixed)}`;
      });
    return inputs.join(', ');
  });
  return sets.length > 1 && sets.every(Boolean)
    ? `Give one of these sets of inputs: ${sets.join('; or ')}.`
    : '';
}
