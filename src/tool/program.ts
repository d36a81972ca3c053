import type { Schema } from '../schema/types.ts';

/** A parameter of a JavaScript entry function, as its source shows it. */
export interface Parameter {
  form: 'plain' | 'destructured' | 'rest';
  /** Empty when destructured. */
  name: string;
  hasDefault: boolean;
}

/** Which function the calling rules picked, before any code has run. */
export type EntryPlan =
  /** `path` is `[name]` or `[Class, method]`. Parameters are unknown where the function is made at run time. */
  | { kind: 'function'; path: string[]; parameters?: Parameter[] }
  | { kind: 'tool-object' }
  | { kind: 'ambiguous'; names: string[] }
  | { kind: 'none' };

/** JavaScript or TypeScript made ready to run. Every line keeps its number. */
export interface Program {
  /** An expression: a function of the hooks and of `variables`, which gives the code as an async function. */
  code: string;
  /** Each name in scope, with the input that it holds. */
  variables: [variable: string, input: string][];
  entry: EntryPlan;
  /** It needs an engine that has Zod loaded. */
  usesZod: boolean;
  /** Its top level returns or calls the entry function, and so may use the inputs without a tool object's check. */
  givesOwnResult: boolean;
}

/** What a tool object says of itself. */
export interface Definition {
  name?: string;
  description?: string;
  inputSchema?: Schema;
  outputSchema?: Schema;
}

export interface ContextHooks {
  /** Stands around an assignment to `context`, and gives back its result. `read` gives what the name then holds. */
  assign(previous: unknown, read: () => unknown, result: unknown): unknown;
  /** Set by the program, so that the name in scope follows a parameter that is assigned. */
  onReplaced?: (context: object) => void;
}

/** What a program calls to tell the runner of its top level. */
export interface ProgramHooks {
  context: ContextHooks;
  /** Loads the module of an `import`, and gives it a default export. */
  load(specifier: string): unknown;
  import(specifier: string): Promise<unknown>;
  /** Notes the outcome of a top-level call that may be of the entry function. */
  watch(callee: unknown): unknown;
  watchMethod(owner: unknown, name: string): unknown;
  toolObject(name: string, value: unknown): unknown;
  /** The value of the last statement, where that is a call of the code's own. */
  last(value: unknown): void;
  /** A value that the code drops, and a callback whose values it drops. Each may be a promise that is rejected. */
  unawaited(value: unknown): unknown;
  unawaitedCalls(callback: unknown): unknown;
  /** Reached when the code did not return. It hands over the top-level names that the runner needs. */
  end(names: Record<string, () => unknown>, entry?: () => unknown): void;
  /** Holds a default export that has no name. */
  default?: unknown;
}
