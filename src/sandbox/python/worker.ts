import type { PyodideAPI } from 'pyodide';
import type { Outcome } from '../../runtime/job.ts';
import type { MemoryRequest } from '../../runtime/memory/session.ts';
import { MB } from '../../tool/limits.ts';
import type { SandboxJob } from '../execute.ts';
import { OUT_OF_MEMORY, STACK_OVERFLOW, failure, isStackOverflow } from '../failures.ts';
import type { FrameSetup } from '../frame/protocol.ts';
import { serveRun, type Services } from '../serve-run.ts';
import { useUtc } from '../utc.ts';
import { serve } from '../workers/serve.ts';
import { boot } from './boot.ts';
import { limitMemory } from './memory-limit.ts';
import type { PythonRequest, PythonSetup, PythonWork } from './protocol.ts';

/** See toolwright_guest.py. */
interface Guest {
  run(
    job: string,
    argumentsText: string,
    log: Services['log'],
    askMemory: (request: string) => string,
  ): Promise<Iterable<string>>;
  check(source: string): string;
}

useUtc();

serve<PythonRequest>(async (setup: PythonSetup & FrameSetup) => {
  const pyodide = await boot(setup);
  if (!setup.snapshot) return () => new Blob([pyodide.makeMemorySnapshot() as Uint8Array<ArrayBuffer>]);

  const guest = pyodide.pyimport('toolwright_guest') as Guest;
  return (request, page) => {
    if (request === 'snapshot') throw new Error('Only a worker that never ran tool code makes a snapshot.');
    return 'check' in request
      ? (JSON.parse(guest.check(request.check)) as unknown)
      : serveRun(request, page, (services) => run(pyodide, guest, request, services));
  };
});

async function run(
  pyodide: PyodideAPI,
  guest: Guest,
  { job, argumentsText, memoryMb }: SandboxJob<PythonWork>,
  { log, memory }: Services,
): Promise<Outcome> {
  const isOutOfMemory = limitMemory(pyodide, memoryMb * MB);
  try {
    const askMemory = (request: string): string =>
      JSON.stringify(memory.answer(JSON.parse(request) as MemoryRequest));
    const finished = guest.run(JSON.stringify(job), argumentsText, log, askMemory);
    const [outcome = '', output] = await Promise.race([finished, death(pyodide)]);
    return { ...(JSON.parse(outcome) as Outcome), ...(output !== undefined && { output }) };
  } catch (error) {
    if (isOutOfMemory()) return failure(OUT_OF_MEMORY);
    if (isStackOverflow(error)) return failure(STACK_OVERFLOW);
    throw error;
  }
}

/** When the interpreter dies, the promise of the run never settles. */
function death(pyodide: PyodideAPI): Promise<never> {
  return new Promise((_resolve, reject) => {
    (pyodide as unknown as { _api: { on_fatal: (error: Error) => void } })._api.on_fatal = reject;
    addEventListener('unhandledrejection', ({ reason }) => reject(reason as Error));
    addEventListener('error', (event) => {
      event.preventDefault();
      reject(event.error as Error);
    });
  });
}
