// Runs inside QuickJS, once, before the snapshot is taken.
import type * as Zod from 'zod';
import type { AskMemory } from '../../../runtime/javascript/memory.ts';
import { createRequire, type LoadedModule } from '../../../runtime/javascript/loader.ts';
import type { FoundModule } from '../../../runtime/javascript/project-code.ts';
import { providePackages, provideZod, requireModule } from '../../../runtime/javascript/modules.ts';
import {
  runProgram,
  type Host,
  type JavaScriptJob,
  type LoadedProgram,
} from '../../../runtime/javascript/run.ts';
import { RuleError, type Report } from '../../../runtime/job.ts';
import type { JsonObject } from '../../../schema/types.ts';
import type { Import } from '../../../tool/program.ts';
import { warningsBeside } from '../../failures.ts';
import type { LibraryName } from '../libraries.ts';
import type { GuestMessage, QuickJsHost, Send } from '../protocol.ts';
import { completeBuiltIns } from './built-ins.ts';
import { installClock } from './clock.ts';
import { createConsole, nodeFormat, inspect } from './console.ts';
import { nativeCaller, type Core } from './core.ts';
import { watchedEnv } from './environment.ts';
import { describeError } from './errors.ts';
import { createProcess } from './process.ts';
import { provideLibraries } from './provided.ts';
import { byteSource, seededRandom } from './random.ts';
import { Tasks } from './tasks.ts';
import { createTimers } from './timers.ts';

/** What the worker calls. */
interface Guest {
  loadZod(evaluate: () => { zod: typeof Zod }): void;
  loadPackages(evaluate: Parameters<typeof providePackages>[0], envNamesText: string): void;
  /** Queues the loading of an `Import`, ahead of any run. */
  preload(importText: string): void;
  /** Asks these questions about the project's modules ahead of a run. */
  prepareModules(messagesText: string): void;
  start(program: LoadedProgram, jobText: string, argumentsText: string): void;
  /** Reports code that the parser took but QuickJS does not. */
  refuse(error: unknown): void;
  wake(id: number): void;
}

type Library = Record<string, unknown>;

const { parse, stringify } = JSON;

function sender(host: QuickJsHost): Send {
  const bufferOf = ({ buffer, byteOffset, length }: Uint8Array): ArrayBufferLike =>
    length === buffer.byteLength ? buffer : buffer.slice(byteOffset, byteOffset + length);
  return (message, ...payloads) => {
    const answer =
      payloads.length === 0
        ? host(stringify(message))
        : host(
            stringify(message),
            ...payloads.map((data) => (typeof data === 'string' ? data : bufferOf(data))),
          );
    if (typeof answer === 'string') return parse(answer) as unknown;
    return answer instanceof ArrayBuffer ? new Uint8Array(answer) : answer;
  };
}

/** A failure is left for the tool's import to meet, where it can be caught and has a line. */
function tryToLoad({ specifier, kind }: Import): boolean {
  try {
    requireModule(specifier, kind);
    return true;
  } catch {
    return false;
  }
}

export function connect(host: QuickJsHost): Guest {
  const send = sender(host);
  const native = nativeCaller(send);
  const warnings: string[] = [];
  const report: Report = { warnings };
  function fail(thrown: unknown): void {
    const error = describeError(thrown);
    send({ type: 'failed', error, report: { ...report, warnings: warningsBeside(error, warnings) } });
  }

  const tasks = new Tasks(send, fail);
  const libraries: Record<string, Library | undefined> = {};
  /** Until a run starts, for what a package does as it is preloaded. */
  let isWatching = true;
  const needRun = (): void => void (isWatching && send({ type: 'needs-run' }));
  // Packages keep `Math.random` as they load, so runs change only what stands behind it.
  let random = seededRandom(0);
  let randomBytes = byteSource({ seed: 0, isFixed: false }, native);
  Math.random = () => {
    needRun();
    return random();
  };
  let env: JsonObject = {};
  const core: Core = {
    native,
    fail,
    inspect,
    format: nodeFormat,
    clock: installClock(native, needRun),
    request: tasks.request,
    callCrypto: tasks.callCrypto,
    createRequire,
    files: {
      paths: () => send({ type: 'list-files' }) as string[],
      read: (path) => send({ type: 'read-file', path }) as Uint8Array,
    },
    randomBytes: (count) => randomBytes(count),
    load: (library) => (libraries[library] ??= loadLibrary(library)),
    unavailable(what, instead) {
      const message = `${what} is not available in a tool. ${instead}`;
      if (!warnings.includes(message)) warnings.push(message);
      return new RuleError('unavailable', message);
    },
  };

  /** Ours may read the clock as they load, as for the times of `fs`'s folders, where no run depends on it. */
  function loadLibrary(library: LibraryName): Library {
    const wasWatching = isWatching;
    isWatching = false;
    try {
      return (send({ type: 'load', library }) as (core: Core) => Library)(core);
    } finally {
      isWatching = wasWatching;
    }
  }

  function offTheClock(loadPackage: (() => unknown) | undefined): unknown {
    if (isWatching) return loadPackage?.();
    send({ type: 'loading', isOver: false });
    try {
      return loadPackage?.();
    } finally {
      send({ type: 'loading', isOver: true });
    }
  }

  const console = createConsole(send, core);
  const process = Object.assign(createProcess(tasks, core.clock, console), { env });
  Object.assign(globalThis, createTimers(tasks), {
    console,
    process,
    print: console.log,
    global: globalThis,
  });
  completeBuiltIns(core);
  provideLibraries(core.load);

  const aboutModules = new Map<string, unknown>();
  function askOnce(message: GuestMessage): unknown {
    const key = stringify(message);
    if (!aboutModules.has(key)) aboutModules.set(key, send(message));
    return aboutModules.get(key);
  }

  const lent: Host = {
    askMemory: (request) => send({ type: 'memory', request }) as ReturnType<AskMemory>,
    modules: {
      find: (from, specifier) => askOnce({ type: 'find-module', from, specifier }) as FoundModule,
      compile: (path) => askOnce({ type: 'compile-module', path }) as LoadedModule,
    },
  };

  function run(program: LoadedProgram, job: JavaScriptJob, input: Library): ReturnType<typeof runProgram> {
    isWatching = false;
    core.clock.start(job.now);
    // Otherwise every run would draw the numbers that the snapshot has next.
    random = seededRandom(job.random.seed);
    randomBytes = byteSource(job.random, native);
    job.env = Object.assign(env, job.env);
    return runProgram(program, job, input, lent, warnings, (text) => (report.arguments = text));
  }

  return {
    loadZod(evaluate) {
      const { zod } = evaluate();
      // Each run parses once, which does not repay compiling a parser.
      zod.config({ jitless: true });
      provideZod(zod);
    },
    loadPackages(evaluate, envNamesText) {
      process.env = env = watchedEnv(parse(envNamesText) as string[], needRun);
      providePackages((require) => {
        const entries = Object.entries(evaluate(require));
        return Object.fromEntries(entries.map(([key, load]) => [key, () => offTheClock(load)]));
      });
    },
    preload: (importText) => tasks.microtask(() => tryToLoad(parse(importText) as Import) || needRun()),
    prepareModules: (messagesText) => (parse(messagesText) as GuestMessage[]).forEach(askOnce),
    start(program, jobText, argumentsText) {
      Promise.resolve()
        .then(() => run(program, parse(jobText) as JavaScriptJob, parse(argumentsText) as Library))
        .then(({ output, context }) => send({ type: 'succeeded', context, report }, output))
        .catch(fail);
    },
    refuse: (error) =>
      void send({ type: 'failed', error: { ...describeError(error), kind: 'syntax' }, report }),
    wake: (id) => tasks.wake(id),
  };
}
