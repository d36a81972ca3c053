// One cell as the type that its input asks for. Bounds, patterns and the rest are left to the call's own validation.
import type { Field } from '../../schema/form.ts';
import { textOrJson } from '../../schema/json.ts';
import { describeProblem, losesDigits, parseJsonText } from '../../schema/json-text.ts';
import { VALUE_LIMITS } from '../../schema/limits.ts';
import { failure, type Json, type Result, type Schema } from '../../schema/types.ts';
import type { Settler } from './conventions.ts';
import { DATE_FORMATS, readDate } from './dates.ts';
import { fixedSettler } from './evidence.ts';
import { readNumber } from './numbers.ts';
import { quoted, type Cell, type SheetCell } from './types.ts';

type Typed = Result<Json, string>;

export interface CellContext {
  /** Describes a part of the input schema. */
  fieldOf: (schema: Schema) => Field;
  settler: Settler;
}

/** Spreadsheets save TRUE and FALSE in their own language. */
const TRUE = /^(true|t|yes|y|1|on|wahr|ja|vrai|oui|verdadero|verdadeiro|vero|waar|s[ií])$/i;
const FALSE = /^(false|f|no|n|0|off|falsch|nein|faux|non|falso|onwaar|nee)$/i;
/** A list of lists is followed this far, since a schema may refer to itself. */
const MAX_DEPTH = 8;
/** What a spreadsheet saves for a long id, for a formula that failed, and for a value that does not fit. */
const DAMAGED =
  /^(\d[.,]\d{1,5}E\+(1[1-9]|[2-9]\d)|#(N\/A|NAME\?|(DIV\/0|VALUE|REF|NUM|NULL|SPILL)!)|#{8,})$/;
const LOST_DIGITS = 'has lost digits in a spreadsheet. Format its column as text, and enter it again';

const typed = (value: Json): Typed => ({ ok: true, value });
const refuse = (text: string, cause: string): Typed => failure(`${quoted(text)} ${cause}.`);

export function typeCell(cell: Cell, field: Field, context: CellContext): Typed {
  if (typeof cell === 'string') {
    const value = fromText(cell, field, context, 0);
    return value.ok && value.value === cell && field.kind !== 'choice'
      ? unlessDamaged(cell, context.settler)
      : value;
  }
  if (!('json' in cell)) return fromSheet(cell, field, context);
  const isScalar = /^[-\dtf]/.test(cell.json);
  return field.kind === 'text' && isScalar ? fromText(cell.json, field, context, 0) : fromJson(cell.json);
}

function unlessDamaged(text: string, settler: Settler): Typed {
  if (!DAMAGED.test(text)) return typed(text);
  const way = settler.ask('damaged', `${quoted(text)} looks like a value that a spreadsheet has lost.`);
  if (way === 'keep') return typed(text);
  return refuse(text, text.startsWith('#') ? 'is an error from a spreadsheet' : LOST_DIGITS);
}

function fromSheet(cell: SheetCell, field: Field, context: CellContext): Typed {
  const { text, number, day, problem, isRounded } = cell;
  if (problem) return refuse(text, problem);
  if (number === undefined)
    return fromText(field.typeLabel === 'date' ? (day ?? text) : text, field, context, 0);
  if (isRounded) return field.typeLabel === 'number' ? typed(Number(number)) : refuse(text, LOST_DIGITS);
  // Its point is a decimal point, however the text cells around it are written.
  const settler = { ...context.settler, pick: fixedSettler('point').pick };
  return fromText(field.kind === 'number' ? number : text, field, { ...context, settler }, 0);
}

function fromText(text: string, field: Field, context: CellContext, depth: number): Typed {
  if (field.kind === 'text' && !Object.hasOwn(DATE_FORMATS, field.typeLabel)) return typed(text);
  const trimmed = text.trim();
  if (field.nullable && /^null$/i.test(trimmed)) return typed(null);
  if (depth > MAX_DEPTH) return fromJson(trimmed);
  const inner = (part: string, schema: Schema): Typed =>
    fromText(part, context.fieldOf(schema), context, depth + 1);

  switch (field.kind) {
    case 'text': {
      const date = readDate(trimmed, field.typeLabel, context.settler);
      return date ? typed(date) : refuse(text, `is not ${DATE_FORMATS[field.typeLabel] ?? ''}`);
    }
    case 'number':
      return toNumber(trimmed, field.typeLabel === 'integer', context.settler);
    case 'choice':
      return toChoice(trimmed, field.options, context.settler);
    case 'list': {
      if (trimmed.startsWith('[')) return fromJson(trimmed);
      const parts = listParts(trimmed, context.fieldOf(field.item), context.settler);
      if (!parts) return refuse(text, 'is not a list');
      const items = parts.map((part, at) => inner(part, field.leading[at] ?? field.item));
      return items.find(({ ok }) => !ok) ?? typed(items.flatMap((item) => (item.ok ? [item.value] : [])));
    }
    case 'union': {
      const schemas = field.branches.map(({ schema }) => schema);
      const takesAnyText = schemas.some(
        ({ type, format, enum: only }) => type === 'string' && !format && !only,
      );
      const tried = schemas.filter(({ type }) => !takesAnyText || (type !== 'string' && isPlainJson(text)));
      const found = tried.map((schema) => inner(text, schema)).find(({ ok }) => ok);
      if (takesAnyText) return found?.ok && isOfSameKind(found.value, text) ? found : typed(text);
      return found ?? refuse(text, `is none of: ${field.branches.map(({ label }) => label).join(', ')}`);
    }
    default:
      if (field.typeLabel === 'any') return isPlainJson(text) ? fromJson(text) : typed(text);
      return trimmed.startsWith('{') ? fromJson(trimmed) : refuse(text, 'is not a JSON object');
  }
}

function fromJson(text: string): Typed {
  const parsed = parseJsonText(text, { maxDepth: VALUE_LIMITS.depth, lenient: true });
  if (!parsed.ok) return failure(`${quoted(text)} is not valid JSON. ${describeProblem(parsed.error)}`);
  const [rounded] = parsed.value.rounded;
  return rounded ? failure(`${rounded.message}. It has to travel as a string.`) : typed(parsed.value.value);
}

/** Where text is allowed too, only what JSON would write the same way stops being text: `12`, but not `012`. */
function isPlainJson(text: string): boolean {
  if (!/^([-\d[{]|(true|false)$)/.test(text)) return false;
  const parsed = fromJson(text);
  return parsed.ok && (typeof parsed.value === 'object' || JSON.stringify(parsed.value) === text);
}

/** Keeps `1` from becoming `true`, or `[1]`, where it could have stayed text. */
function isOfSameKind(value: Json, text: string): boolean {
  return typeof value === 'object' ? /^[[{]/.test(text) : JSON.stringify(value) === text;
}

function toNumber(text: string, isInteger: boolean, settler: Settler): Typed {
  const literal = readNumber(text, settler);
  if (literal === undefined) return refuse(text, 'is not a number');
  const value = Number(literal);
  if (losesDigits(literal) || !Number.isFinite(value))
    return refuse(text, 'has too many digits for a number. Make the input a string to keep them');
  if (!isInteger) return typed(value);
  const [, decimals, exponent] = /\.(\d+)e\+(\d\d)$/i.exec(literal) ?? [];
  if (decimals && Number(exponent) > Math.max(10, decimals.length)) return refuse(text, LOST_DIGITS);
  return Number.isInteger(value) ? typed(value) : refuse(text, 'is not a whole number');
}

function toChoice(text: string, options: Json[], settler: Settler): Typed {
  // Signs tell `A+` from `A-`, and `C#` from `C`.
  const plain = (name: string): string => name.toLowerCase().replace(/(?<=\p{L})[\s_-]+(?=\p{L})/gu, '');
  const tests: ((option: Json) => boolean)[] = [
    (option) => textOrJson(option) === text,
    (option) => typeof option === 'string' && plain(option) === plain(text),
    (option) => typeof option === 'number' && option === Number(readNumber(text, settler)),
    (option) => typeof option === 'boolean' && (option ? TRUE : FALSE).test(text),
  ];
  for (const test of tests) {
    const [only, other] = options.filter(test);
    if (only !== undefined && other === undefined) return typed(only);
  }
  const listed = options.slice(0, 10).map(textOrJson).join(', ');
  return refuse(text, `is not one of: ${listed}${options.length > 10 ? ', …' : ''}`);
}

/** In a list of numbers, the comma of `1,5` may be a decimal mark, and that of `1,234` may set off thousands. */
function listParts(text: string, item: Field, settler: Settler): string[] | undefined {
  const oneNumber =
    item.typeLabel === 'integer'
      ? /^-?\d{1,3}(,\d{3})+$/
      : /^-?\d+,\d+$|^-?\d{1,3}(,\d{3})+(\.\d+)?$|^-?\d{1,3}(\.\d{3})+,\d+$/;
  if (item.kind !== 'number' || !oneNumber.test(text)) return splitList(text);
  const way = settler.ask('listComma', `is ${quoted(text)} one number, or several?`);
  if (way === undefined) return undefined;
  return way === 'number' ? [text] : splitList(text);
}

/** By the first of these marks that it holds, so that `1,5; 2,5` has two items. */
function splitList(text: string): string[] {
  const mark = ['\n', ';', '|', ', '].find((candidate) => text.includes(candidate)) ?? ',';
  return text
    .split(mark)
    .map((part) => part.trim())
    .filter(Boolean);
}
