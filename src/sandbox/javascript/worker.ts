import type { SandboxJob } from '../execute.ts';
import type { FrameSetup } from '../frame/protocol.ts';
import { logSender } from '../logs.ts';
import { useUtc } from '../utc.ts';
import { serve } from '../workers/serve.ts';
import type { JavaScriptWork } from './client.ts';
import { Engine } from './engine.ts';
import { runInEngine } from './event-loop.ts';

useUtc();

serve<SandboxJob<JavaScriptWork>>(async ({ wasm }: FrameSetup) => {
  let clean = Promise.resolve(await Engine.create(wasm));
  return async (work, emit) => {
    const engine = await clean;
    const outcome = await runInEngine(engine, work, logSender(emit));
    // Cleaning waits for a later task, so that the result is on its way first.
    clean = nextTask().then(() => (engine.restore() ? engine : Engine.create(wasm)));
    return outcome;
  };
});

const channel = new MessageChannel();

/** Sooner than `setTimeout`, which browsers slow down. */
function nextTask(): Promise<unknown> {
  return new Promise((resolve) => {
    channel.port1.onmessage = resolve;
    channel.port2.postMessage(null);
  });
}
