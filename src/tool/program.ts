import type { Schema } from '../schema/types.ts';
import type { RunError } from './types.ts';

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

export interface Import {
  specifier: string;
  /** A package may have a build for each. */
  kind: 'import' | 'require';
}

export interface Imports {
  imports: Import[];
  /** It also imports something whose name it works out. */
  hasComputedImport: boolean;
}

/** One of the project's JavaScript or TypeScript files. Every line keeps its number. */
export interface CompiledModule extends Imports {
  /** An expression: a function of the hooks and the module's scope, which gives its body as a function. */
  code: string;
  isEsm: boolean;
  /** It has a top-level `await`. */
  awaits: boolean;
  error?: RunError;
}

/** JavaScript or TypeScript made ready to run. Every line keeps its number. */
export interface Program extends Imports {
  /** An expression: a function of the hooks and of `variables`, which gives the code as an async function. */
  code: string;
  /** Each name in scope, with the input that it holds. */
  variables: [variable: string, input: string][];
  entry: EntryPlan;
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

/** What `import` is rewritten to call, in a program and in a module. */
export interface ImportHooks {
  /** Loads the module of an `import` statement, which takes these names, and gives it a default export. */
  load: (specifier: string, names: string[]) => unknown;
  /** What `load` gave, by specifier. */
  loaded: Record<string, unknown>;
  import: (specifier: string) => Promise<unknown>;
  meta: object;
}

/** What a program calls to tell the runner of its top level. */
export interface ProgramHooks extends ImportHooks {
  context: ContextHooks;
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
