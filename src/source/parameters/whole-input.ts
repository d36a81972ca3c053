import { asArray, asObject } from '../../schema/json.ts';
import type { Schema } from '../../schema/types.ts';
import { withoutDollar, type CodeParameter, type EntrySignature } from './reading.ts';
import { fieldsOf, typesOf } from './schemas.ts';

const USUAL_NAMES = /^_?(event|params|parameters|args|arguments|inputs|(tool|input)_?(input|args|data))$/i;
const LIKELY_NAMES = /^_?(payload|request|req|options|opts|props|data|body)$/i;
const CONTEXT_NAMES = /^[_$]?(context|ctx|_)$/;

/** Whether `run(input)` or `execute(input, ...)` gets the arguments even if an input is named `input`. */
export function alwaysTakesWholeInput({ name, parameters }: EntrySignature): boolean {
  if (withoutDollar(parameters[0]?.name ?? '') !== 'input') return false;
  return name === 'execute' || (name === 'run' && parameters.length === 1);
}

/** No input can fill such a parameter, so one that is typed as text or a number would always be wrong. */
export function wholeInputProblem(entry: EntrySignature): string | undefined {
  const [first] = entry.parameters;
  if (entry.isCalledByCode || !first || !alwaysTakesWholeInput(entry) || canBeObject(first.schema))
    return undefined;
  return `${entry.name}(input) always gets all the arguments as one object, which the type of input does not allow. Rename the parameter, or name the function main.`;
}

export function canBeObject(schema: Schema): boolean {
  const types = [schema, ...asArray(schema.anyOf).map(asObject)].flatMap(typesOf);
  return types.every((type) => type === 'null') || types.includes('object');
}

/** Whether the parameters have the shape of `(arguments, context)`, with nothing to say otherwise. */
export function couldTakeWholeInput([first, second, ...others]: CodeParameter[]): boolean {
  if (first?.form !== 'plain' || first.name.startsWith('$') || first.uses.isPlainValue) return false;
  if (!canBeObject(first.schema)) return false;
  const isContext = second && CONTEXT_NAMES.test(second.name) && canBeObject(second.schema);
  if (second && second.form !== 'leftovers' && !isContext) return false;
  return others.every(({ isRequired }) => !isRequired);
}

/**
 * A call hands all the arguments to a first parameter that nothing else fills. But `main(city)` more often
 * lacks its input than wants them all, so the name and the use decide.
 */
export function meansWholeInput({ name, schema, uses }: CodeParameter, declared: Set<string>): boolean {
  const keys = [...fieldsOf(schema), ...uses.keys];
  if (USUAL_NAMES.test(name) || keys.some((key) => declared.has(key.name))) return true;
  // Text and lists have a length and numbered items too.
  if (keys.length > 0) return LIKELY_NAMES.test(name) && keys.some((key) => !/^(length|\d+)$/.test(key.name));
  return uses.escapes && declared.size > (LIKELY_NAMES.test(name) ? 0 : 1);
}
