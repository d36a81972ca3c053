import { isObject } from '../json.ts';
import { parseJsonText, losesDigits } from '../json-text.ts';
import { VALUE_LIMITS } from '../limits.ts';
import { failure, type Json, type Result } from '../types.ts';
import type { RowType } from './row.ts';

const QUOTED_OR_BARE = /\s*(?:("(?:[^"\\]|\\.)*")\s*(?=,|$)|([^,]+))/g;
const NUMBER = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i;

/** A list of values as it is typed. A value that holds a comma goes in double quotes. */
export function showValues(values: Json[]): string {
  const isPlain = (value: Json): value is string =>
    typeof value === 'string' && /^[^\s",]([^,\n\r]*[^\s,])?$/.test(value);
  return values.map((value) => (isPlain(value) ? value : JSON.stringify(value))).join(', ');
}

export function readValues(text: string, preferNumbers: boolean): string[] | number[] {
  const values = [...text.matchAll(QUOTED_OR_BARE)].flatMap(([, quoted, bare = '']) => {
    if (quoted === undefined) return bare.trim() === '' ? [] : [bare.trim()];
    const parsed = readJson(quoted);
    return [typeof parsed === 'string' ? parsed : quoted];
  });
  const numbers = values.flatMap((value) => readNumber(value) ?? []);
  return preferNumbers && numbers.length === values.length ? [...new Set(numbers)] : [...new Set(values)];
}

/** `undefined` for text that is not a number, or that a number cannot hold. */
export function readNumber(text: string): number | undefined {
  const literal = text.trim();
  return NUMBER.test(literal) && Number.isFinite(Number(literal)) && !losesDigits(literal)
    ? Number(literal)
    : undefined;
}

export function readJson(text: string): Json | undefined {
  const parsed = parseJsonText(text, { maxDepth: VALUE_LIMITS.depth, lenient: true });
  return parsed.ok && parsed.value.rounded.length === 0 ? parsed.value.value : undefined;
}

export function showDefault(value: Json | undefined, type: RowType): string {
  if (value === undefined) return '';
  const isText = (type === 'string' || type === 'enum') && typeof value === 'string';
  return isText && value !== '' ? value : JSON.stringify(value);
}

/** Empty text is no default; `""` is a default of empty text. */
export function readDefault(
  text: string,
  type: RowType,
  nullable: boolean,
  values: Json[],
): Result<Json | undefined, string> {
  if (text.trim() === '') return { ok: true, value: undefined };
  if (nullable && text.trim() === 'null') return { ok: true, value: null };
  const json = readJson(text);
  const number = readNumber(text);
  const readings: Record<RowType, [value: Json | undefined, wanted: string]> = {
    string: [text === '""' ? '' : text, 'text'],
    number: [number, 'a number, like 2.5'],
    integer: [Number.isInteger(number) ? number : undefined, 'a whole number'],
    boolean: [typeof json === 'boolean' ? json : undefined, 'true or false'],
    enum: [values.find((value) => showDefault(value, 'enum') === text), 'one of the values'],
    array: [Array.isArray(json) ? json : undefined, 'a JSON array, like ["a", "b"]'],
    object: [isObject(json) ? json : undefined, 'a JSON object, like {"a": 1}'],
    any: [json, 'JSON, with text in double quotes'],
    custom: [json, 'JSON, with text in double quotes'],
  };
  const [value, wanted] = readings[type];
  return value === undefined ? failure(`The default must be ${wanted}.`) : { ok: true, value };
}
