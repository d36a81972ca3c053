// Runs inside QuickJS, once, before the snapshot is taken.
import type { AskMemory } from '../../../runtime/javascript/memory.ts';
import { runProgram, type JavaScriptJob, type LoadedProgram } from '../../../runtime/javascript/run.ts';
import type { Host, Send } from '../protocol.ts';
import { createConsole } from './console.ts';
import { describeError } from './errors.ts';
import { seededRandom } from './random.ts';
import { createTimers } from './timers.ts';
import { loadZod, type ZodLoader } from './zod.ts';

/** What the worker calls. */
interface Guest {
  loadZod(load: ZodLoader): void;
  start(program: LoadedProgram, jobText: string, argumentsText: string, seed: string): void;
  /** Reports code that the parser took but QuickJS does not. */
  refuse(error: unknown): void;
  fireTimer(id: number): void;
}

const { parse, stringify } = JSON;

export function connect(host: Host): Guest {
  const send: Send = (message, payload) => parse(host(stringify(message), payload ?? '')) as unknown;
  const warnings: string[] = [];
  function fail(thrown: unknown): void {
    const error = describeError(thrown);
    send({ type: 'failed', error, warnings: warnings.filter((warning) => warning !== error.message) });
  }

  const timers = createTimers(send, fail);
  const console = createConsole(send);
  Object.assign(globalThis, timers.globals, { console, print: console.log, global: globalThis });
  // Custom error classes often call this. QuickJS has filled in the stack by then.
  Object.assign(Error, { captureStackTrace: () => undefined });

  const askMemory: AskMemory = (request) => send({ type: 'memory', request }) as ReturnType<AskMemory>;

  return {
    loadZod: (load) => loadZod(load, send),
    start(program, jobText, argumentsText, seed) {
      // Otherwise every run would draw the numbers that the snapshot has next.
      Math.random = seededRandom(seed.split(',').map(Number));
      Promise.resolve()
        .then(() => {
          const job = parse(jobText) as JavaScriptJob;
          Object.assign(globalThis, { process: { env: job.env } });
          return runProgram(
            program,
            job,
            parse(argumentsText) as Record<string, unknown>,
            askMemory,
            warnings,
          );
        })
        .then(({ output, context }) => send({ type: 'succeeded', context, warnings }, output))
        .catch(fail);
    },
    refuse: (error) =>
      void send({ type: 'failed', error: { ...describeError(error), kind: 'syntax' }, warnings }),
    fireTimer: timers.fire,
  };
}
