import { PROJECT_FOLDER, folderOf, isRelative } from '../../schema/paths.ts';
import type { Import, ImportHooks } from '../../tool/program.ts';
import { RuleError } from '../job.ts';
import { requireModule } from './modules.ts';
import type { FoundModule } from './project-code.ts';

/** What `CompiledModule.code` evaluates to. */
export type LoadedModule = (hooks: ImportHooks, scope: object) => (this: unknown) => unknown;

/** How an engine reaches the project's modules. */
export interface ModuleSource {
  find(from: string, specifier: string): FoundModule;
  compile(path: string): LoadedModule;
}

interface ModuleRecord {
  module: { exports: unknown };
  /** Settles once a module with a top-level `await` has run. */
  running?: unknown;
  failure?: { thrown: unknown };
}

const TOOL_PATH = 'tool.js';

let current: Loader | undefined;

/** Has `createRequire` load from this run. */
export function provideRequire(loader: Loader): void {
  current = loader;
}

/** As in `node:module`. `from` is a path or a file URL. A package may call it as it loads, before there is a run. */
export function createRequire(from: string | URL): (specifier: string) => unknown {
  const path = decodeURI(String(from)).split(`${PROJECT_FOLDER}/`)[1] ?? '';
  return (specifier) => (current ? current.requireFor(path)(specifier) : requireModule(specifier, 'require'));
}

/** The imports of one run. Each of the project's modules runs once in it, when it is first imported. */
export class Loader {
  readonly #source: ModuleSource;
  readonly #missing: Record<string, string>;
  readonly #provided: () => object;
  readonly #records = new Map<string, ModuleRecord>();

  /** `missing` says why a package could not be had, by specifier. `provided` gives `env` and its like. */
  constructor(source: ModuleSource, missing: Record<string, string>, provided: () => object) {
    this.#source = source;
    this.#missing = missing;
    this.#provided = provided;
  }

  /** The names that CommonJS gives the code at `path`, which is empty for the tool's own source. */
  scopeFor(path: string, module = { exports: {} as unknown }, kind: Import['kind'] = 'require'): object {
    const __filename = `${PROJECT_FOLDER}/${path || TOOL_PATH}`;
    const require = this.requireFor(path, kind);
    return { require, module, exports: module.exports, __filename, __dirname: folderOf(__filename) };
  }

  requireFor(path: string, kind: Import['kind'] = 'require'): (specifier: string) => unknown {
    return (specifier) =>
      kind === 'import' ? this.#import(path, specifier, []) : this.#require(path, specifier, kind);
  }

  hooksFor(path: string): ImportHooks {
    const filename = `${PROJECT_FOLDER}/${path || TOOL_PATH}`;
    const loaded = Object.create(null) as ImportHooks['loaded'];
    return {
      loaded,
      load: (specifier, names) => (loaded[specifier] = this.#import(path, specifier, names)),
      import: (specifier) => Promise.resolve().then(() => this.#import(path, specifier, [])),
      meta: { url: `file://${encodeURI(filename)}`, filename, dirname: folderOf(filename) },
    };
  }

  /** Runs the modules that have a top-level `await`, so that importing them later need not wait. */
  async runAwaiting(paths: string[]): Promise<void> {
    for (const path of paths) await this.#run(this.#source.find('', `./${path}`)).running;
  }

  #require(from: string, specifier: string, kind: Import['kind']): unknown {
    if (isRelative(specifier)) return this.#run(this.#source.find(from, specifier)).module.exports;
    const reason = Object.hasOwn(this.#missing, specifier) ? this.#missing[specifier] : undefined;
    if (reason === undefined) return requireModule(specifier, kind);
    throw new RuleError('unavailable', `The module "${specifier}" is not available. ${reason}`);
  }

  #import(from: string, specifier: string, names: string[]): unknown {
    if (!isRelative(specifier)) return asNamespace(this.#require(from, specifier, 'import'));
    const found = this.#source.find(from, specifier);
    const { exports } = this.#run(found).module;
    if (found.path.endsWith('.json')) return { ...(exports as object), __esModule: true, default: exports };
    if (!found.isEsm) return asNamespace(exports);
    const absent = names.find((name) => !(name in (exports as object)));
    if (absent !== undefined) throw new SyntaxError(`${found.path} has no export named "${absent}".`);
    return exports;
  }

  #run({ path, isEsm, error }: FoundModule): ModuleRecord {
    if (error) throw new RuleError(error.kind, error.message, error.file === undefined ? undefined : error);
    const known = this.#records.get(path);
    if (known?.failure) throw known.failure.thrown;
    // It may still be running, if modules import each other.
    if (known) return known;

    const record: ModuleRecord = { module: { exports: {} } };
    this.#records.set(path, record);
    const scope = {
      ...this.#provided(),
      ...this.scopeFor(path, record.module, isEsm ? 'import' : 'require'),
    };
    try {
      const body = this.#source.compile(path)(this.hooksFor(path), scope);
      record.running = body.call(isEsm ? undefined : record.module.exports);
    } catch (thrown) {
      record.failure = { thrown };
      throw thrown;
    }
    return record;
  }
}

/** What `import` sees of a module. Its default export is the module itself, unless it has one of its own. */
function asNamespace(exports: unknown): object {
  if (exports !== Object(exports)) return { __esModule: true, default: exports };
  // A copy would cost a large package's many exports in every run.
  return new Proxy(exports as Record<string | symbol, unknown>, {
    get(target, name) {
      if (name === '__esModule') return true;
      return name === 'default' && !('default' in target) ? target : target[name];
    },
  });
}
