import type { ErrorObject } from 'ajv';
import { isObject } from '../../schema/json.ts';
import type { Json } from '../../schema/types.ts';
import { quote } from '../invalid-arguments.ts';
import type { CompiledSchema } from './compiled-schema.ts';

const FORMAT_EXAMPLES = new Map([
  ['date', '2031-12-25'],
  ['time', '14:30:00Z'],
  ['date-time', '2031-12-25T14:30:00Z'],
  ['duration', 'P3DT4H'],
  ['email', 'name@example.com'],
  ['uri', 'https://example.com/page'],
]);

/** What the failed keyword wanted, worded to follow "expected". */
export function expectation({ keyword, params, schema, message }: ErrorObject): string {
  const limit = String(params.limit);
  switch (keyword) {
    case 'type':
      return [params.type as string | string[]].flat().join(' or ');
    case 'enum':
      return oneOf(schema as Json[]);
    case 'const':
      return quote(schema);
    case 'format':
      return inFormat(schema as string);
    case 'int64':
      return 'a whole number from -9223372036854775808 to 9223372036854775807';
    case 'pattern':
      return `a string that matches /${schema as string}/`;
    case 'minimum':
    case 'maximum':
    case 'exclusiveMinimum':
    case 'exclusiveMaximum':
      return `a number ${params.comparison as string} ${limit}`;
    case 'multipleOf':
      return `a multiple of ${quote(schema)}`;
    case 'minLength':
      return `a length of at least ${limit}`;
    case 'maxLength':
      return `a length of at most ${limit}`;
    case 'minItems':
      return `at least ${limit} item(s)`;
    case 'maxItems':
    case 'items':
    case 'additionalItems':
      return `at most ${limit} item(s)`;
    case 'uniqueItems':
      return 'items that all differ';
    case 'not':
      return `a value that does not match ${quote(schema)}`;
    case 'false schema':
      return 'no value here';
    default:
      return `a value that ${message ?? `meets "${keyword}"`}`;
  }
}

/** A few words on what a schema takes, for a value that is missing or fits no branch. */
export function summarize(part: Json | undefined, schema: CompiledSchema, depth = 0): string {
  if (!isObject(part) || depth > 3) return 'a value';
  const branches = part.anyOf ?? part.oneOf;
  if (part.const !== undefined) return quote(part.const);
  if (Array.isArray(part.enum)) return oneOf(part.enum);
  if (typeof part.format === 'string' && part.type === 'string') return inFormat(part.format);
  if (part.type !== undefined) return [part.type as string | string[]].flat().join(' or ');
  if (Array.isArray(branches)) {
    return [...new Set(branches.map((branch) => summarize(branch, schema, depth + 1)))].join(' or ');
  }
  return summarize(schema.target(part), schema, depth + 1);
}

function oneOf(values: Json[]): string {
  const more = values.length > 100 ? ` and ${values.length - 100} more` : '';
  return `one of ${values.slice(0, 100).map(quote).join(', ')}${more}`;
}

function inFormat(format: string): string {
  const example = FORMAT_EXAMPLES.get(format);
  return `format "${format}"${example ? ` (like "${example}")` : ''}`;
}
