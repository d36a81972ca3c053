import { asText } from '../../../schema/json.ts';
import type { Json, JsonObject, Schema } from '../../../schema/types.ts';

const TYPE = /^(string|number|integer|boolean|object|array)\??$/;
const CHOICE = /^[\w-]+( ?\| ?[\w-]+)+\??$/;

/**
 * The schema of inputs written as `{"city": "string", "days": "integer?", "tags": ["string"], "unit": "C|F"}`.
 * `undefined` if any value could be an example instead, which tells neither a type nor whether it is needed.
 */
export function fromShorthand(inputs: JsonObject): Schema | undefined {
  const fields = Object.entries(inputs).map(([name, written]) => ({
    name,
    schema: schemaOf(written),
    isRequired: !asText(written).endsWith('?'),
  }));
  const namesAType = fields.some(({ schema }) => !schema?.enum);
  if (!namesAType || fields.some(({ schema }) => !schema)) return undefined;
  return {
    type: 'object',
    properties: Object.fromEntries(fields.map(({ name, schema = {} }) => [name, schema])),
    required: fields.filter(({ isRequired }) => isRequired).map(({ name }) => name),
  };
}

function schemaOf(written: Json | undefined): Schema | undefined {
  if (Array.isArray(written)) {
    const items = written.length === 1 ? schemaOf(written[0]) : undefined;
    return items && { type: 'array', items };
  }
  const text = asText(written);
  const words = text.replace('?', '').split(/ ?\| ?/);
  if (TYPE.test(text)) return { type: words.join() };
  // `string|null` is a choice of types, and not of texts.
  const isChoice = CHOICE.test(text) && !words.some((word) => TYPE.test(word) || word === 'null');
  return isChoice ? { type: 'string', enum: words } : undefined;
}
