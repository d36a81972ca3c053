// How a value is written in a path, a header, a query or a form: OpenAPI's `style` and `explode`.
import { asText } from '../../schema/json.ts';
import type { JsonObject } from '../../schema/types.ts';
import type { NamedSchema } from '../../source/parameters/reading.ts';
import { call, Code, type KeyValue } from '../http/expressions.ts';
import { possibleTypes } from './composition.ts';

const SEPARATORS = new Map([
  ['spaceDelimited', ' '],
  ['pipeDelimited', '|'],
  ['tabDelimited', '\t'],
]);

interface Styled {
  name: string;
  value: Code;
  /** The types that the value may have. None if the document does not say. */
  types: string[];
  /** The Parameter Object or Encoding Object. */
  rules: JsonObject;
}

export function styledValue(
  root: JsonObject,
  { name, schema }: Pick<NamedSchema, 'name' | 'schema'>,
  value: Code,
  rules: JsonObject,
): Styled {
  return { name, value, types: possibleTypes(root, schema), rules };
}

function mayBe({ types }: Styled, ...wanted: string[]): boolean {
  return types.length === 0 || wanted.some((type) => types.includes(type));
}

function separatorOf({ rules }: Styled): string {
  return SEPARATORS.get(asText(rules.style)) ?? ',';
}

function separatorInUrl(styled: Styled): string {
  return encodeURI(separatorOf(styled));
}

function isExploded({ rules: { explode, style = 'form' } }: Styled): boolean {
  return explode === undefined ? style === 'form' || style === 'cookie' : explode === true;
}

export function inPath(styled: Styled): Code {
  const { name, value, rules } = styled;
  const explode = rules.explode === true;
  if (rules.style === 'label') return call('labelSegment', value, explode);
  if (rules.style === 'matrix') return call('matrixSegment', name, value, explode);
  if (mayBe(styled, 'array', 'object')) return call('listSegment', value, separatorInUrl(styled), explode);
  return call(rules.allowReserved === true ? 'segments' : 'segment', value);
}

export function inHeader(styled: Styled): Code {
  const { value, rules } = styled;
  return mayBe(styled, 'array', 'object')
    ? call('listed', value, separatorOf(styled), rules.explode === true)
    : value;
}

/** For a query, a cookie or a URL-encoded form. */
export function inQuery(styled: Styled): KeyValue {
  const { name, value, rules } = styled;
  const entry = (code: Code): KeyValue => [
    name,
    rules.allowReserved === true ? call('allowingReserved', code) : code,
  ];

  // The specification has no lists in this style. Servers that use it take `name[]=a`, and `name[0][key]=a` for objects.
  if (rules.style === 'deepObject') return entry(call('deepObject', value));
  if (!isExploded(styled) && mayBe(styled, 'array', 'object'))
    return entry(call('delimited', value, separatorInUrl(styled)));
  if (rules.style === 'cookie') return entry(call('unencoded', value));
  return entry(mayBe(styled, 'object') ? call('exploded', value) : value);
}

/** As in a query, but with nothing encoded. */
export function inMultipart(styled: Styled): Code {
  const { value, rules } = styled;
  if (!mayBe(styled, 'array', 'object')) return value;
  if (rules.style === 'deepObject') return new Code(`(name) => pairs(name, ${value.text}, "[]")`);
  if (!isExploded(styled)) return call('listed', value, separatorOf(styled));
  return styled.types.every((type) => type === 'object')
    ? new Code(`() => Object.entries(${value.text} ?? {})`)
    : value;
}
