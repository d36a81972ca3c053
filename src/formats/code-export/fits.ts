// Checks a value against a schema on the page's own thread, where no worker bounds the time. So what could take long
// is taken to fit. This validator needs no `eval`.
import { Validator } from '@cfworker/json-schema';
import { fromPythonPattern } from '../../runtime/schema/python-pattern.ts';
import { asArray, asObject, asText, isObject, without } from '../../schema/json.ts';
import { mapSchema, subschemas } from '../../schema/subschemas.ts';
import type { Json, Schema } from '../../schema/types.ts';

const MAX_PATTERN_STEPS = 1e6;
const MAX_SCHEMA_VISITS = 10_000;
/** The validator's rules for these take linear time, and are the page's too. */
const QUICK_FORMAT = /^(date|time|date-time|duration|email|hostname|ipv[46]|uri|uuid)$/;
const OUTSIDE_DEFINITIONS = /^#(?:$|\/(?!\$defs\/|definitions\/))/;

export function fits(value: Json, part: Schema, root: Schema): boolean {
  return brokenKeywords(value, part, root).length === 0;
}

/** The keywords of `part`, a schema inside `root`, that a value certainly breaks. */
export function brokenKeywords(value: Json, part: Schema, root: Schema): string[] {
  const whole = subschemas(part).some(({ $ref }) => $ref) ? withTargets(part, root) : part;
  try {
    const schema = JSON.parse(JSON.stringify(quickPartOf(whole, longestText(value)))) as Schema;
    limitVisits(schema);
    return new Validator(schema, '2020-12', false).validate(value).errors.map(({ keyword }) => keyword);
  } catch {
    // It has a reference that is no pointer into the schema, or too many.
    return [];
  }
}

/** The validator follows a pointer from the top of what it is given, which would be the part. */
function withTargets(part: Schema, root: Schema): Schema {
  const { $defs = {}, definitions = {} } = root;
  const withDefinitions = { ...part, $defs, definitions };
  // Copying the whole root for each of its properties would take long.
  if (!subschemas(withDefinitions).some(({ $ref }) => OUTSIDE_DEFINITIONS.test(asText($ref))))
    return withDefinitions;
  return mapSchema({ ...part, $defs: { root } }, (each) =>
    typeof each.$ref === 'string'
      ? { ...each, $ref: each.$ref.replace(/^#(?=\/|$)/, '#/$$defs/root') }
      : each,
  );
}

function quickPartOf(schema: Schema, length: number): Schema {
  const slowKeywords = ({ pattern, patternProperties, format }: Schema): string[] => [
    ...(pattern === undefined || isQuick(fromPythonPattern(asText(pattern)), length) ? [] : ['pattern']),
    ...(format === undefined || QUICK_FORMAT.test(asText(format)) ? [] : ['format']),
    ...(Object.keys(asObject(patternProperties)).every((each) => isQuick(each, length))
      ? []
      : ['patternProperties', 'additionalProperties']),
  ];
  const isLoosened = subschemas(schema).some((each) => slowKeywords(each).length > 0);
  return mapSchema(schema, (each) => {
    const quick = without(each, '$id', '$anchor', ...slowKeywords(each));
    if (typeof quick.pattern === 'string') quick.pattern = fromPythonPattern(quick.pattern);
    const safe = isLoosened ? withoutNegation(quick) : quick;
    return each.nullable === true ? { anyOf: [safe, { type: 'null' }] } : safe;
  });
}

/** Under these keywords, a part that accepts more makes the whole accept less. */
function withoutNegation(schema: Schema): Schema {
  const { oneOf, allOf } = schema;
  const rest = without(schema, 'not', 'if', 'oneOf', 'maxContains', 'unevaluatedProperties');
  return oneOf ? { ...rest, allOf: [...asArray(allOf), { anyOf: oneOf }] } : rest;
}

/** Whether even the worst search, which tries every length for each repeat and every branch, is short. */
function isQuick(pattern: string, length: number): boolean {
  if (!isPattern(pattern)) return false;
  const bare = pattern.replace(/\\[pPu]\{[^}]*\}|\\[^]|\[(?:\\[^]|[^\]\\])*\]/g, '_').replaceAll('(?', '(');
  if (/\)[*+{]/.test(bare)) return false;
  const count = (tokens: RegExp): number => bare.match(tokens)?.length ?? 0;
  return (length + 1) ** (count(/[*+]|,\d*\}/g) + 1) * 2 ** count(/[?|]/g) <= MAX_PATTERN_STEPS;
}

export function isPattern(pattern: string): boolean {
  try {
    return !!new RegExp(pattern, 'u');
  } catch {
    return false;
  }
}

function longestText(value: Json): number {
  if (typeof value === 'string') return value.length;
  const inner = isObject(value) ? Object.entries(value).flat() : asArray(value);
  return inner.reduce<number>((most, each) => Math.max(most, longestText(each)), 0);
}

/** A chain of references can double the work at each link. The validator has no hook, but reads this on every visit. */
function limitVisits(schema: Schema): void {
  let visits = 0;
  function get(): undefined {
    if (++visits > MAX_SCHEMA_VISITS) throw new RangeError('The schema takes too long to check.');
  }
  for (const each of subschemas(schema)) Object.defineProperty(each, '$recursiveAnchor', { get });
}
