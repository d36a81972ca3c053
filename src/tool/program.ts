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

export interface FoundImport extends Import {
  /** It is in no function or branch, so it happens whenever the code runs. */
  isCertain: boolean;
}

/** An `import` statement, or an `export` with `from`. */
export interface StaticImport {
  specifier: string;
  /** The exports that the module must have. */
  names: string[];
  /** It is `export *`. */
  exportsAll: boolean;
  line?: number;
}

export interface Imports {
  imports: FoundImport[];
  /** It also imports something whose name it works out. */
  hasComputedImport: boolean;
  /** It assigns to a global or to `process.env`, which a package may read as it loads. */
  setsGlobals: boolean;
}

/** One of the project's JavaScript or TypeScript files. Every line keeps its number. */
export interface CompiledModule extends Imports {
  /** An expression: a function of the hooks and the module's scope, which gives its body as a function. */
  code: string;
  isEsm: boolean;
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
  /** Lets the name in each scope follow an assignment elsewhere. */
  follow(onReplaced: (context: object) => void): void;
}

/** What `import` is rewritten to call, in a program and in a module. */
export interface ImportHooks {
  /** Loads the module of an `import` statement, which takes these names. Gives a promise if that has to wait. */
  load: (specifier: string, names: string[]) => unknown;
  /** Each module's namespace, by specifier. */
  loaded: Record<string, Record<string, unknown>>;
  import: (specifier: string) => Promise<unknown>;
  /** Gives the function back, so that a call of an import has no `this`. */
  unbound: (callee: unknown) => unknown;
  meta: object;
}

export interface ModuleHooks extends ImportHooks {
  context: ContextHooks;
  /** An ES module's first step. */
  declare: (exports: [name: string, get: () => unknown][], imports: StaticImport[]) => void;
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
