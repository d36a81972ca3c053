import type { SandboxJob } from '../execute.ts';
import type { FrameSetup } from '../frame/protocol.ts';
import { serveRun } from '../serve-run.ts';
import { useUtc } from '../utc.ts';
import { serve } from '../workers/serve.ts';
import type { JavaScriptWork } from './client.ts';
import { Engine } from './engine.ts';
import { runInEngine } from './event-loop.ts';
import { nextTask } from './next-task.ts';

useUtc();

serve<SandboxJob<JavaScriptWork>>(async ({ wasm, zodScript }: FrameSetup & { zodScript?: string }) => {
  let clean = Promise.resolve(await Engine.create(wasm, zodScript));
  return async (work, page) => {
    const engine = await clean;
    const outcome = await serveRun(work, page, (services) => runInEngine(engine, work, services));
    // Cleaning waits for a later task, so that the result is on its way first.
    clean = nextTask().then(() => (engine.restore() ? engine : Engine.create(wasm, zodScript)));
    return outcome;
  };
});
