import { PROJECT_FOLDER, folderOf, isRelative } from '../../schema/paths.ts';
import type { EntryPoint, Import, ImportHooks, ModuleHooks, StaticImport } from '../../tool/program.ts';
import { RuleError } from '../job.ts';
import type { Context } from './context.ts';
import { Externals } from './entry-point/externals.ts';
import type { Startup } from './entry-point/startup.ts';
import { isPackage, requireModule } from './modules.ts';
import { addExport, addExportsOf, asNamespace, createNamespace, type Namespace } from './namespaces.ts';
import type { FoundModule } from './project-code.ts';
import { finish, once, type Steps } from './steps.ts';

/** What `CompiledModule.code` evaluates to. An ES module's body is a generator. */
export type LoadedModule = (hooks: ModuleHooks, scope: object) => (this: unknown) => unknown;

/** How an engine reaches the project's modules. */
export interface ModuleSource {
  find(from: string, specifier: string): FoundModule;
  compile(path: string): LoadedModule;
}

interface Provided {
  env: object;
  memory: object;
}

interface ImportJob {
  /** Why a package could not be had, by specifier. */
  missing: Record<string, string>;
  entryPoint?: EntryPoint;
}

/** `found` is absent for a module from outside the project. */
type Edge = StaticImport & { found?: FoundModule };

interface EsModule {
  path: string;
  namespace: Namespace;
  loaded: ImportHooks['loaded'];
  edges: Edge[];
  /** Runs the code the first time. Gives a promise if that has a top-level `await`. */
  run: () => unknown;
  isDone: boolean;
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
  return (specifier) => (current ? current.require(path, specifier) : requireModule(specifier, 'require'));
}

/** The imports of one run. Each of the project's modules runs once in it. A path is empty for the tool's own source. */
export class Loader {
  readonly #source: ModuleSource;
  readonly #job: ImportJob;
  readonly #context: Context;
  readonly #provided: Provided;
  /** Only for a tool that points into a file, like `#externals`. */
  readonly #startup: Startup | undefined;
  readonly #externals: Externals | undefined;
  /** The module that runs as the main script, if one does. */
  mainPath: string | undefined;
  readonly #esModules = new Map<string, EsModule>();
  readonly #commonJs = new Map<string, () => unknown>();

  constructor(source: ModuleSource, job: ImportJob, context: Context, provided: Provided, startup?: Startup) {
    this.#source = source;
    this.#job = job;
    this.#startup = startup;
    this.#externals = startup && new Externals(startup);
    this.#context = context;
    this.#provided = provided;
  }

  /** The names that the code at `path` has without declaring them. */
  scopeFor(path: string, module = { exports: {} as unknown }): object {
    const __filename = `${PROJECT_FOLDER}/${path || TOOL_PATH}`;
    const require = (specifier: string): unknown => this.require(path, specifier);
    if (path === this.mainPath) Object.assign(require, { main: module });
    const { env, memory } = this.#provided;
    const [context, exports, __dirname] = [this.#context.current, module.exports, folderOf(__filename)];
    return { context, env, memory, require, module, exports, __filename, __dirname };
  }

  hooksFor(path: string): ImportHooks {
    const filename = `${PROJECT_FOLDER}/${path || TOOL_PATH}`;
    const loaded = Object.create(null) as ImportHooks['loaded'];
    const steps = (specifier: string, names: string[] = []): Steps<{ namespace: Namespace }> =>
      this.#import(this.#edge(path, { specifier, names, exportsAll: false }), loaded);
    return {
      loaded,
      load: (specifier, names) => finish(steps(specifier, names)),
      import: async (specifier) => {
        // Code that imports a package late often has a way to do without it.
        if (!isRelative(specifier) && !this.#externals?.standIn(specifier))
          this.#external(specifier, 'import');
        return (await Promise.resolve().then(() => finish(steps(specifier)))).namespace;
      },
      unbound: (callee) => callee,
      meta: {
        url: `file://${encodeURI(filename)}`,
        filename,
        dirname: folderOf(filename),
        main: path === this.mainPath,
      },
    };
  }

  require(from: string, specifier: string): unknown {
    const edge = this.#edge(from, { specifier, names: [], exportsAll: false });
    const standIn = this.#standIn(edge, 'require');
    if (standIn) return standIn;
    if (!edge.found) return this.#external(specifier, 'require');
    const found = checked(edge.found);
    if (!found.isEsm) return this.#runCommonJs(found.path);
    const module = this.#link(found.path);
    if (this.#evaluate(module, new Set()).next().done) return module.namespace;
    throw new Error(`${found.path} uses a top-level await, so it cannot be required. Import it instead.`);
  }

  #external(specifier: string, kind: Import['kind']): unknown {
    const { missing, entryPoint } = this.#job;
    if (specifier === 'zod' && entryPoint?.hasZod3) return requireModule('zod/v3', kind);
    const reason = Object.hasOwn(missing, specifier) ? missing[specifier] : undefined;
    if (reason === undefined) return requireModule(specifier, kind);
    throw new RuleError('unavailable', `The module "${specifier}" is not available. ${reason}`);
  }

  /** For a framework, and for a module that cannot be had. */
  #standIn({ specifier, found }: Edge, kind: Import['kind']): Namespace | undefined {
    if (!this.#externals) return undefined;
    try {
      if (found) return void checked(found);
      return this.#externals.standIn(specifier) ?? void this.#external(specifier, kind);
    } catch (thrown) {
      return this.#externals.inPlaceOf(specifier, thrown);
    }
  }

  #edge(from: string, wanted: StaticImport): Edge {
    return isRelative(wanted.specifier)
      ? { ...wanted, found: this.#source.find(from, wanted.specifier) }
      : wanted;
  }

  /** The namespace is wrapped, since a promise would take an export named `then` for its own. */
  *#import(
    edge: Edge,
    loaded: ImportHooks['loaded'],
    seen = new Set<EsModule>(),
  ): Steps<{ namespace: Namespace }> {
    const { specifier, names, found } = edge;
    const standIn = this.#standIn(edge, 'import');
    if (standIn) return { namespace: (loaded[specifier] ??= standIn) };
    const module = found && checked(found).isEsm ? this.#link(found.path) : undefined;
    if (module) yield* this.#evaluate(module, seen);
    const namespace = (loaded[specifier] ??= module?.namespace ?? this.#namespaceOfOther(edge));

    // The stand-ins for frameworks lack names that a tool may import and never use, and in a cycle `export *` may add more.
    const mayGainNames = module && !module.isDone && module.edges.some(({ exportsAll }) => exportsAll);
    const isComplete = found ? !mayGainNames : isPackage(specifier);
    const absent = names.find((name) => isComplete && !(name in namespace) && namespace[name] === undefined);
    if (absent === undefined) return { namespace };
    throw new RuleError(
      'syntax',
      `SyntaxError: ${found?.path ?? specifier} has no export named "${absent}".`,
    );
  }

  #namespaceOfOther(edge: Edge): Namespace {
    const { specifier, found } = edge;
    const standIn = this.#standIn(edge, 'import');
    if (standIn) return standIn;
    if (!found) return asNamespace(this.#external(specifier, 'import'), !isPackage(specifier));
    const exports = this.#runCommonJs(checked(found).path);
    return found.path.endsWith('.json') ? { ...(exports as object), default: exports } : asNamespace(exports);
  }

  /** Runs what the module imports, in order, and then the module. `seen` ends the way round a cycle. */
  *#evaluate(module: EsModule, seen: Set<EsModule>): Steps {
    if (module.isDone || seen.has(module)) return;
    seen.add(module);
    for (const edge of module.edges) {
      try {
        const { namespace } = yield* this.#import(edge, module.loaded, seen);
        if (edge.exportsAll) addExportsOf(module.namespace, namespace);
      } catch (thrown) {
        // No code of the module is running, so the stack would not name it.
        if (!(thrown instanceof RuleError) || thrown.place) throw thrown;
        throw new RuleError(thrown.kind, thrown.message, { file: module.path, line: edge.line });
      }
    }
    const running = module.run();
    if (running instanceof Promise) yield running;
    module.isDone = true;
  }

  /** Gives the module, and every ES module that it leads to, its exports before any of them runs. */
  #link(path: string): EsModule {
    const known = this.#esModules.get(path);
    if (known) return known;
    const root = this.#instantiate(path);
    const added = [root];
    // An array's iterator also visits what is added on the way.
    for (const { edges, loaded } of added) {
      for (const edge of edges) {
        const { specifier, found } = edge;
        if (!found?.isEsm || found.error) {
          // In a cycle, a function may be called before its module's turn.
          Object.defineProperty(loaded, specifier, {
            get: once(() => this.#namespaceOfOther(edge)),
            configurable: true,
          });
          continue;
        }
        const other = this.#esModules.get(found.path) ?? this.#instantiate(found.path, added);
        loaded[specifier] = other.namespace;
      }
    }
    for (const module of added) {
      const starred = new Set([module]);
      for (const { edges, namespace } of starred) {
        if (namespace !== module.namespace) addExportsOf(module.namespace, namespace);
        for (const { exportsAll, found } of edges) {
          const other = exportsAll && found && this.#esModules.get(found.path);
          if (other) starred.add(other);
        }
      }
    }
    return root;
  }

  #instantiate(path: string, added: EsModule[] = []): EsModule {
    const [namespace, edges] = [createNamespace(), [] as Edge[]];
    const hooks = this.#moduleHooks(path, (getters, imports) => {
      for (const [name, get] of getters) addExport(namespace, name, get);
      edges.push(...imports.map((each) => this.#edge(path, each)));
    });
    const body = this.#source.compile(path)(hooks, this.scopeFor(path)).call(undefined) as
      | Generator
      | AsyncGenerator;
    void body.next();
    const module = {
      path,
      namespace,
      loaded: hooks.loaded,
      edges,
      run: once(() => body.next()),
      isDone: false,
    };
    this.#esModules.set(path, module);
    added.push(module);
    return module;
  }

  #runCommonJs(path: string): unknown {
    if (!this.#commonJs.has(path)) {
      const module = { exports: {} };
      const hooks = this.#moduleHooks(path, () => undefined);
      const run = once(() =>
        this.#source.compile(path)(hooks, this.scopeFor(path, module)).call(module.exports),
      );
      this.#commonJs.set(path, () => (run(), module.exports));
    }
    return this.#commonJs.get(path)?.();
  }

  #moduleHooks(path: string, declare: ModuleHooks['declare']): ModuleHooks {
    const startup = this.#startup;
    return Object.assign(this.hooksFor(path), {
      context: this.#context,
      declare,
      declared: (getters: () => Namespace) => startup?.declare(path, getters),
      held: (holder: string, value: unknown) => (startup ? startup.held(holder, value) : value),
      named: (holder: string, value: unknown) => (startup ? startup.named(holder, value) : value),
      started: (value: unknown) => (startup ? startup.started(value) : value),
    });
  }
}

function checked(found: FoundModule): FoundModule {
  const { error } = found;
  if (error) throw new RuleError(error.kind, error.message, error.file === undefined ? undefined : error);
  return found;
}
