// Runs inside QuickJS, once, before the snapshot is taken.
import type * as Zod from 'zod';
import type { AskMemory } from '../../../runtime/javascript/memory.ts';
import { provideZod } from '../../../runtime/javascript/modules.ts';
import { runProgram, type JavaScriptJob, type LoadedProgram } from '../../../runtime/javascript/run.ts';
import { RuleError, type Report } from '../../../runtime/job.ts';
import { warningsBeside } from '../../failures.ts';
import type { QuickJsHost, Send } from '../protocol.ts';
import { completeBuiltIns } from './built-ins.ts';
import { installClock } from './clock.ts';
import { createConsole, nodeFormat, inspect } from './console.ts';
import { nativeCaller, type Core } from './core.ts';
import { describeError } from './errors.ts';
import { createProcess } from './process.ts';
import { provideLibraries } from './provided.ts';
import { byteSource, seededRandom } from './random.ts';
import { Tasks } from './tasks.ts';
import { createTimers } from './timers.ts';

/** What the worker calls. */
interface Guest {
  loadZod(evaluate: () => { zod: typeof Zod }): void;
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
  let randomBytes: Core['randomBytes'];
  const core: Core = {
    native,
    fail,
    inspect,
    format: nodeFormat,
    clock: installClock(native),
    request: tasks.request,
    randomBytes: (count) => randomBytes(count),
    load: (library) =>
      (libraries[library] ??= (send({ type: 'load', library }) as (core: Core) => Library)(core)),
    unavailable(what, instead) {
      const message = `${what} is not available in a tool. ${instead}`;
      if (!warnings.includes(message)) warnings.push(message);
      return new RuleError('unavailable', message);
    },
  };

  const console = createConsole(send, core);
  const process = createProcess(tasks, core.clock, console);
  Object.assign(globalThis, createTimers(tasks), {
    console,
    process,
    print: console.log,
    global: globalThis,
  });
  completeBuiltIns(core);
  provideLibraries(core.load);

  const askMemory: AskMemory = (request) => send({ type: 'memory', request }) as ReturnType<AskMemory>;

  function run(program: LoadedProgram, job: JavaScriptJob, input: Library): ReturnType<typeof runProgram> {
    core.clock.start(job.now);
    // Otherwise every run would draw the numbers that the snapshot has next.
    Math.random = seededRandom(job.random.seed);
    randomBytes = byteSource(job.random, native);
    Object.assign(process, { env: job.env });
    return runProgram(program, job, input, askMemory, warnings, (text) => (report.arguments = text));
  }

  return {
    loadZod(evaluate) {
      const { zod } = evaluate();
      // Each run parses once, which does not repay compiling a parser.
      zod.config({ jitless: true });
      provideZod(zod);
    },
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
