import { asArray, asObject, isObject, own } from '../../schema/json.ts';
import { parseJsonText } from '../../schema/json-text.ts';
import { VALUE_LIMITS } from '../../schema/limits.ts';
import type { Json, Schema } from '../../schema/types.ts';
import { objectCode, type KeyValue, type Value } from '../http/expressions.ts';
import { jsonCode, withInt64Text } from '../http/int64.ts';
import type { Blanks } from './blanks.ts';
import { int64Shape, isDigits, schemaLike } from './examples.ts';

const TEXT_OR_NUMBER = /"(?:[^"\\]|\\.)*"|-?\d[\d.eE+-]*/g;
/** With no format, since an example does not show that 64 bits are the limit. */
const LONG_INTEGER = withInt64Text({ type: 'integer' });

/** The fields of a JSON object become inputs. `undefined` if the text is no JSON, or writing it again would change it. */
export function jsonBody(text: string, blanks: Blanks): Value | undefined {
  const rounded = parse(text);
  if (typeof rounded !== 'object' || rounded === null) return undefined;
  const numbers = (text.match(TEXT_OR_NUMBER) ?? []).filter((token) => !token.startsWith('"'));
  if (numbers.some((token) => !isLongInteger(token) && token.replace(/^[-0.]+|\.|[eE].*/g, '').length > 17))
    return undefined;
  const json = parse(text.replace(TEXT_OR_NUMBER, (token) => (isLongInteger(token) ? `"${token}"` : token)));
  if (json === undefined || mixesLongIntegersAndDigits(rounded)) return undefined;

  const shape = int64Shape('', json, rounded);
  const input = (name: string, value: Json, ownShape: Json | undefined): Value =>
    blanks.field(name, value, { ...schemaOf(value, asObject(ownShape)), default: value });
  if (!isObject(json)) return jsonCode(input('body', json, shape), shape, {});
  const shapes = asObject(shape.properties);
  const entries = Object.entries(json).map(([name, value]): KeyValue => [
    name,
    input(name, value, own(shapes, name)),
  ]);
  return jsonCode(objectCode(entries), shape, {});
}

function parse(text: string): Json | undefined {
  const parsed = parseJsonText(text, { maxDepth: VALUE_LIMITS.depth, lenient: true });
  return parsed.ok ? parsed.value.value : undefined;
}

function isLongInteger(token: string): boolean {
  return /^-?\d+$/.test(token) && !Number.isSafeInteger(Number(token));
}

/** In one list, as in `["12", 7300000000000000123]`, the two could not be told apart once both are text. */
function mixesLongIntegersAndDigits(rounded: Json): boolean {
  const leaves = leavesOf(rounded, '');
  const withDigits = new Set(leaves.filter(([, value]) => isDigits(value)).map(([path]) => path));
  return leaves.some(
    ([path, value]) => Number.isInteger(value) && !Number.isSafeInteger(value) && withDigits.has(path),
  );
}

/** The items of a list share one path. */
function leavesOf(value: Json, path: string): [path: string, value: Json][] {
  if (Array.isArray(value)) return value.flatMap((item) => leavesOf(item, path));
  if (!isObject(value)) return [[path, value]];
  return Object.entries(value).flatMap(([key, item]) => leavesOf(item, `${path}/${key}`));
}

function schemaOf(value: Json, shape: Schema): Schema {
  if (shape.format) return LONG_INTEGER;
  const items = asArray(asObject(shape.items).anyOf).map(asObject);
  const isListOfThem = items.length > 0 && items.every(({ format }) => format);
  return isListOfThem ? { type: 'array', items: LONG_INTEGER } : schemaLike(value);
}
