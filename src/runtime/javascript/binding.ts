import type { Parameter } from '../../tool/program.ts';

export interface Scope {
  input: Record<string, unknown>;
  inputNames: string[];
  context: object;
  /** The code's own top-level variables. */
  variables: Record<string, () => unknown>;
}

export interface Binding {
  values: unknown[];
  /** Parameters that nothing fills. */
  unfilled: string[];
}

/** Chooses what an entry function is called with. */
export function bind(functionName: string, parameters: Parameter[] | undefined, scope: Scope): Binding {
  const whole = [scope.input, scope.context];
  if (!parameters) return { values: whole, unfilled: [] };

  const fillings = parameters.map((parameter) => fill(parameter, scope));
  const isWhole = takesWholeInput(functionName, parameters, scope);
  if (isWhole) fillings.splice(0, 2, ...whole.map((value) => ({ value })));
  else if (parameters.at(-1)?.form === 'rest') fillings.pop();
  // In `main({ a }, b)` the first is plainly meant for the arguments, though `b` is filled by name.
  if (parameters[0]?.form === 'destructured') fillings[0] = { value: scope.input };

  const unfilled = parameters.filter(({ form }, index) => form !== 'rest' && !fillings[index]);
  return {
    values: fillings.map((filling) => filling?.value),
    unfilled: unfilled.map(({ name }) => name || '{…}'),
  };
}

function takesWholeInput(functionName: string, parameters: Parameter[], scope: Scope): boolean {
  const [first] = parameters;
  if (!first) return false;
  if (['run', 'execute'].includes(functionName) && withoutDollar(first.name) === 'input') {
    if (functionName === 'execute' || parameters.length === 1) return true;
  }
  if (parameters.some((parameter) => inputFor(parameter, scope) !== undefined)) return false;
  return first.form === 'destructured' || !fill(first, scope);
}

/** `undefined` if the parameter would be left with no value. A `value` of `undefined` lets its default apply. */
function fill(parameter: Parameter, scope: Scope): { value: unknown } | undefined {
  const { name, form, hasDefault } = parameter;
  if (form === 'rest') return undefined;
  const input = inputFor(parameter, scope);
  if (input !== undefined) return { value: inputValue(scope.input, input) };
  if (withoutDollar(name) === 'context') return { value: scope.context };
  if (withoutDollar(name) === 'input') return { value: scope.input };
  if (hasDefault) return { value: undefined };
  return Object.hasOwn(scope.variables, name) ? { value: scope.variables[name]?.() } : undefined;
}

function inputFor({ name, form }: Parameter, { inputNames }: Scope): string | undefined {
  if (form !== 'plain') return undefined;
  return [name, withoutDollar(name), `$${name}`].find((candidate) => inputNames.includes(candidate));
}

export function inputValue(input: Record<string, unknown>, name: string): unknown {
  return Object.hasOwn(input, name) ? input[name] : undefined;
}

function withoutDollar(name: string): string {
  return name.startsWith('$') ? name.slice(1) : name;
}
