import type { JsonObject, Schema } from '../schema/types.ts';
import type { RunError } from './types.ts';

/** A parameter of a JavaScript entry function, as its source shows it. */
export interface Parameter {
  form: 'plain' | 'destructured' | 'rest';
  /** Empty when destructured. */
  name: string;
  hasDefault: boolean;
}

/** What an engine must know of a tool that points into one of its files. */
export interface EntryPoint {
  path: string;
  /** Of the tool or the function. */
  name: string;
  startupPath: string;
  startupFunction?: string;
  /** The start-up file runs as the main script. */
  runsMain: boolean;
  /** The folders from which Python imports, in order. */
  roots: string[];
  /** The top-level Python modules that only build agents and servers, and that are not downloaded. */
  frameworkModules: string[];
  /** `zod` is version 3. */
  hasZod3: boolean;
}

/** A top-level function or class that makes tools. */
export interface Factory {
  name: string;
  parameters: { text: string; isOptional: boolean }[];
  isClass: boolean;
  firstLine: number;
  lastLine: number;
}

/** What the JavaScript file that a tool points into shows without running. */
export interface FilePlan {
  kind: 'file';
  factories: Factory[];
  makesTools: boolean;
  /** Of the function that the tool names, if it names one. */
  parameters?: Parameter[];
}

/** Which function the calling rules picked, before any code has run. */
export type EntryPlan =
  /** `path` is `[name]` or `[Class, method]`. Parameters are unknown where the function is made at run time. */
  | { kind: 'function'; path: string[]; parameters?: Parameter[] }
  | { kind: 'tool-object' }
  | FilePlan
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

/** What a tool object, or a framework's tool, says of itself. */
export interface Definition {
  name?: string;
  description?: string;
  inputSchema?: Schema;
  outputSchema?: Schema;
  annotations?: JsonObject;
  /** The other names by which an `entry` finds it. */
  aliases?: string[];
  /** Why its schema could not be made. */
  problem?: string;
  /** Where the code stood when it was made. Only JavaScript knows the lines, and lists the innermost first. */
  places?: { file: string; line: number }[];
  /** Only in JavaScript, like those below: the parameters that had no value, of the function that made it. */
  placeholders?: string[];
  hasCode?: boolean;
  timeoutMs?: number;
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

/** Each gives its value back. They matter only to a tool that points into a file. */
export interface StartupHooks {
  /** Stands around a call that makes a tool. `holder` is the variable or key that holds it. */
  held(holder: string, value: unknown): unknown;
  /** The same for what one of the project's own helpers gives, as in `add: toolFor(spec)`. */
  named(holder: string, value: unknown): unknown;
  /** Stands around a top-level call that nothing awaits. */
  started(value: unknown): unknown;
}

export interface ModuleHooks extends ImportHooks, StartupHooks {
  /** Hands over a getter for each top-level name. */
  declared: (getters: () => Record<string, unknown>) => void;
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
