import wasmUrl from '@jitl/quickjs-wasmfile-release-sync/wasm?url';
import type { JavaScriptJob } from '../../runtime/javascript/run.ts';
import { download } from '../download.ts';
import type { SandboxJob } from '../execute.ts';
import { installRuntime } from '../frame/runtimes.ts';
import { WorkerClient } from '../workers/client.ts';
import { loadOnce } from '../workers/load-once.ts';
import { WorkerPool } from '../workers/pool.ts';

export type JavaScriptWork = JavaScriptJob & { code: string };

const install = loadOnce(async () => {
  const [{ text: script }, wasm] = await Promise.all([import('./worker.ts?bundle'), download(wasmUrl)]);
  return installRuntime('javascript', { script, wasm });
});

/** Workers serve any tool: code in QuickJS cannot reach its worker, and QuickJS is wiped between runs. */
export const javascriptPool = new WorkerPool<SandboxJob<JavaScriptWork>>({
  size: 4,
  start: async () => WorkerClient.start((await install())({})),
});

/** Zod has workers of its own, so that loading it is on no tool's clock and other tools do not pay for it. */
export const zodPool = new WorkerPool<SandboxJob<JavaScriptWork>>({
  size: 4,
  async start() {
    const [launch, { text: zodScript }] = await Promise.all([
      install(),
      import('./guest/zod-library.ts?bundle'),
    ]);
    return WorkerClient.start(launch({ zodScript }));
  },
});
