import wasmUrl from '@jitl/quickjs-wasmfile-release-sync/wasm?url';
import { download } from '../download.ts';
import type { SandboxJob } from '../execute.ts';
import { installRuntime } from '../frame/runtimes.ts';
import { showingProgress } from '../progress.ts';
import { WorkerClient } from '../workers/client.ts';
import { loadOnce } from '../workers/load-once.ts';
import { WorkerPool } from '../workers/pool.ts';
import type { JavaScriptWork, Kit, Supplies } from './protocol.ts';
import { answerCryptoCall, type CryptoCall } from './web-crypto.ts';

/** Past this, the tool's clock runs again, so that a package which never finishes loading is stopped. */
const LONGEST_LOADING_MS = 60_000;

const install = loadOnce(async () => {
  const [{ text: script }, wasm] = await Promise.all([import('./worker.ts?bundle'), download(wasmUrl)]);
  return installRuntime('javascript', { script, wasm });
});

/** Workers serve any tool: code in QuickJS cannot reach its worker, and QuickJS is wiped between runs. */
export const javascriptPool = new WorkerPool<SandboxJob<JavaScriptWork>>({
  size: 4,
  start: async () => WorkerClient.start((await install())({})),
});

export const loadZodScript: () => Promise<Kit['zodScript']> = loadOnce(
  async () => (await import('./guest/zod-library.ts?bundle')).text,
);

/** The pool, for a job whose worker may ask for what it does not hold yet. */
export function poolWith(supplies: Supplies): Pick<typeof javascriptPool, 'request'> {
  return {
    request: (job, options) =>
      javascriptPool.request(job, {
        ...options,
        async onQuestion(question, context) {
          if (question === 'kit' || question === 'project') return supplies[question];
          const { crypto: call } = question as { crypto?: CryptoCall };
          if (call) return answerCryptoCall(call);
          if (question !== 'pause') return options.onQuestion?.(question, context);
          const shown = supplies.kit?.packages && ({ stage: 'importing' } as const);
          return context.offTheClock(showingProgress(shown, () => untilWithdrawn(context.signal)));
        },
      }),
  };
}

function untilWithdrawn(signal: AbortSignal): Promise<void> {
  return new Promise((resolve) => {
    const timer = setTimeout(resolve, LONGEST_LOADING_MS);
    signal.addEventListener('abort', () => resolve(clearTimeout(timer)));
  });
}
