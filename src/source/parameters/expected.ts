import { sameJson } from '../../schema/json.ts';
import { declaredInputs } from '../../schema/references.ts';
import { inputNames } from '../../tool/inputs.ts';
import { isStarterInput } from '../../tool/starters.ts';
import type { Tool } from '../../tool/types.ts';
import { inputVariables } from '../variables.ts';
import { groupByName, withoutDollar } from './reading.ts';
import type { CodeParameter, EntrySignature, NamedSchema, Read, Reading, Uses } from './reading.ts';
import { fieldsOf, guessed, isGuess, withDefault } from './schemas.ts';
import { alwaysTakesWholeInput, canBeObject, couldTakeWholeInput, meansWholeInput } from './whole-input.ts';

const PROVIDED_OBJECTS = ['context', 'input'];
const DOLLAR_NAME = /^\$(?!(input|context|env|memory)$)[\p{ID_Start}_]/u;

/** The inputs that code expects, found by applying the calling rules to a reading of it. */
export class ExpectedInputs {
  readonly fields = new Map<string, NamedSchema>();
  /** Those that the code is sure to ask for, and has no other way to get. */
  readonly certain = new Set<string>();
  readonly comparedWithNull = new Set<string>();
  /** The code may read inputs that it does not name. */
  mayReadAny: boolean;
  /** Those that a parameter or a type states, where the others are only seen to be read. */
  readonly stated = new Set<string>();
  #hasTypedWhole = false;

  readonly #reading: Reading;
  readonly #names: Set<string>;
  readonly #declared: Set<string>;
  /** It has inputs beyond the one that a new tool starts with. */
  readonly #hasOwnInputs: boolean;
  readonly #variables: Map<string, string>;
  readonly #reads: Read[] = [];

  constructor(reading: Reading, tool: Tool) {
    this.#reading = reading;
    this.#names = new Set(inputNames(tool));
    const declared = declaredInputs(tool.inputSchema);
    this.#declared = new Set(declared.keys());
    this.#hasOwnInputs = ![...declared.values()].every(isStarterInput);
    this.#variables = inputVariables([...this.#names], tool.language === 'python' ? 'python' : 'javascript');
    this.mayReadAny = reading.isOpaque;

    const { entry } = reading;
    if (entry?.isCalledByCode) this.#addPassed(entry);
    else if (entry) this.#addParameters(entry);
    for (const name of this.fields.keys()) this.stated.add(name);
    this.#addFreeNames();
    for (const [name, reads] of groupByName(this.#reads)) this.#addReads(name, reads);
    for (const name of Object.keys(tool.metadataInputs ?? {})) this.fields.delete(name);
  }

  /** The code names every input that it takes, if only in the type of an object that it passes on. */
  get namesAll(): boolean {
    return !this.mayReadAny || this.#hasTypedWhole;
  }

  #addParameters(entry: EntrySignature): void {
    const { parameters } = entry;
    const [first] = parameters;
    const isOpen = first && !parameters.some((parameter) => this.#inputFor(parameter) !== undefined);
    const isUnfilled = isOpen && !first.hasDefault && !this.#hasOtherValue(first);
    const mayBeWhole = isUnfilled && couldTakeWholeInput(parameters);
    const isWhole =
      alwaysTakesWholeInput(entry) ||
      (isOpen && first.form === 'destructured') ||
      (mayBeWhole && meansWholeInput(first, this.#declared));
    // The tool may work as it is, with all its inputs in that one parameter.
    const isInDoubt = mayBeWhole && !isWhole && this.#hasOwnInputs && first.uses.escapes;
    if (isInDoubt) this.mayReadAny = true;

    parameters.forEach((parameter, index) => {
      const { form } = parameter;
      if (index === 0 && (isWhole || form === 'destructured')) this.#addWhole(parameter);
      else if (form === 'leftovers' && !isWhole) this.#addKeys({ ...parameter.uses, escapes: true });
      else if (form === 'rest') this.mayReadAny ||= index === 0;
      else if ((form === 'plain' || form === 'keyword') && !(isWhole && index === 1))
        this.#addByName(parameter, isInDoubt === true);
    });
  }

  #addByName(parameter: CodeParameter, isInDoubt: boolean): void {
    const input = this.#inputFor(parameter);
    const name = input ?? withoutDollar(parameter.name);
    if (input === undefined && this.#hasOtherValue(parameter)) {
      if (name === 'input') this.#addWhole(parameter);
      return;
    }
    this.#addAs(name, parameter);
    if ((parameter.isRequired && !isInDoubt) || PROVIDED_OBJECTS.includes(name)) this.certain.add(name);
  }

  /** In `return main($weight)`, the parameter tells of the input that is passed for it. */
  #addPassed({ parameters }: EntrySignature): void {
    for (const parameter of parameters) {
      if (parameter.given === undefined) continue;
      const name = this.#inputBehind(parameter.given);
      if (name !== undefined) this.#addAs(name, parameter);
      else if (withoutDollar(parameter.given) === 'input') this.#addWhole(parameter);
    }
  }

  #addAs(name: string, { schema, isRequired, uses }: CodeParameter): void {
    this.fields.set(name, { name, schema, isRequired });
    if (uses.isComparedWithNull) this.comparedWithNull.add(name);
  }

  #addWhole({ schema, uses }: CodeParameter): void {
    for (const field of fieldsOf(schema)) {
      this.#hasTypedWhole = true;
      this.fields.set(field.name, field);
      if (field.isRequired) this.certain.add(field.name);
    }
    this.#addKeys(uses);
  }

  #addKeys({ keys, writtenKeys, escapes }: Uses): void {
    this.mayReadAny ||= escapes;
    for (const read of keys) {
      if (writtenKeys.includes(read.name) && !this.#names.has(read.name)) continue;
      this.#reads.push(read);
      this.certain.add(read.name);
    }
  }

  #addFreeNames(): void {
    for (const [variable, { reads, uses }] of this.#reading.freeNames) {
      const name = this.#inputBehind(variable);
      if (name === undefined) {
        if (withoutDollar(variable) === 'input') this.#addKeys(uses);
        continue;
      }
      for (const read of reads) this.#reads.push({ ...read, name });
      // A bare name that nothing defines may as well be a slip of the pen.
      if (variable.startsWith('$')) this.certain.add(name);
    }
  }

  #addReads(name: string, reads: Read[]): void {
    if (reads.some((read) => read.isComparedWithNull)) this.comparedWithNull.add(name);
    const stated = this.fields.get(name);
    const fallback = reads.find((read) => read.fallback !== undefined)?.fallback;
    let schema = stated?.schema ?? {};
    if (schema.default === undefined) {
      const filled = withDefault(schema, fallback);
      // A default reaches every read, so it must be what each of them would have chosen.
      if (reads.every((read) => sameJson(read.fallback, fallback))) schema = filled;
      else if (isGuess(filled) && filled.type) schema = guessed({ type: filled.type, ...schema });
    }
    const isRequired = stated?.isRequired ?? !reads.some((read) => read.isGuarded);
    this.fields.set(name, { name, schema, isRequired: isRequired && schema.default === undefined });
  }

  #inputFor({ name, form }: CodeParameter): string | undefined {
    if (form !== 'plain' && form !== 'keyword') return undefined;
    return [name, withoutDollar(name), `$${name}`].find((candidate) => this.#names.has(candidate));
  }

  #hasOtherValue({ name, hasDefault, schema }: CodeParameter): boolean {
    if (PROVIDED_OBJECTS.includes(withoutDollar(name))) return canBeObject(schema);
    return !hasDefault && this.#reading.variables.has(name);
  }

  /** The input that a free name stands for, whether or not the tool has it yet. */
  #inputBehind(variable: string): string | undefined {
    const input = this.#variables.get(variable);
    if (input !== undefined || !this.#reading.freeNames.get(variable)?.couldBeInput) return input;
    if (variable.startsWith('$')) return DOLLAR_NAME.test(variable) ? variable.slice(1) : undefined;
    const isProvided = variable === 'input' || !inputVariables([variable], 'python').has(variable);
    return isProvided ? undefined : variable;
  }
}
