import wasmUrl from 'pyodide/pyodide.asm.wasm?url';
import libraryUrl from 'pyodide/python_stdlib.zip?url';
import type { RunError } from '../../tool/types.ts';
import { download } from '../download.ts';
import { installRuntime } from '../frame/runtimes.ts';
import { WorkerClient, type Launch } from '../workers/client.ts';
import { loadOnce } from '../workers/load-once.ts';
import { WorkerPool } from '../workers/pool.ts';
import { showingProgress } from '../progress.ts';
import type { PythonRequest, PythonSetup } from './protocol.ts';
import { cacheSnapshot, cachedSnapshot } from './snapshot-cache.ts';
import { ToolWorkers } from './tool-workers.ts';

/** Only sizes the progress bar. A compressed response does not tell its unpacked length. */
const ROUGH_DOWNLOAD_BYTES = 12_200_000;
const SNAPSHOT_TIMEOUT_MS = 60_000;

const install = loadOnce(() =>
  showingProgress({ stage: 'downloading', fraction: 0 }, async (report) => {
    let received = 0;
    function onPiece({ length }: Uint8Array): void {
      received += length;
      report({ stage: 'downloading', fraction: Math.min(1, received / ROUGH_DOWNLOAD_BYTES) });
    }
    const [{ text: script, hash: build }, wasm, library] = await Promise.all([
      import('./worker/main.ts?bundle'),
      download(wasmUrl, onPiece),
      download(libraryUrl, onPiece),
    ]);
    report({ stage: 'starting' });
    const launch: (setup: PythonSetup) => Launch = await installRuntime('python', { script, wasm });
    const fromNewSnapshot = async (): Promise<Launch> =>
      launch({ library, snapshot: await makeSnapshot(launch({ library }), build) });
    const snapshot = await cachedSnapshot(build);
    return snapshot
      ? { launch: launch({ library, snapshot }), launchAnew: loadOnce(fromNewSnapshot) }
      : { launch: await fromNewSnapshot() };
  }),
);

async function makeSnapshot(launch: Launch, build: string): Promise<Blob> {
  const worker = await WorkerClient.start<PythonRequest>(launch);
  const response = await worker.request('snapshot', { timeoutMs: SNAPSHOT_TIMEOUT_MS });
  worker.terminate();
  if (response.status !== 'done' || !(response.result instanceof Blob))
    throw new Error('Python did not start');
  void cacheSnapshot(build, response.result);
  return response.result;
}

async function start(): Promise<WorkerClient<PythonRequest>> {
  const installed = await install();
  try {
    return await WorkerClient.start(installed.launch);
  } catch (error) {
    if (!installed.launchAnew) throw error;
    // The snapshot from an earlier visit may be damaged, or evicted since it was found.
    installed.launch = await installed.launchAnew();
    return WorkerClient.start(installed.launch);
  }
}

export const pythonWorkers = new ToolWorkers(start);

/** This one only compiles, so it serves every tool. */
const checkerPool = new WorkerPool<PythonRequest>({ start, size: 1 });

/** Asks Python's own compiler, which runs none of the source. */
export async function findPythonSyntaxError(source: string): Promise<RunError | undefined> {
  const response = await checkerPool.request({ check: source }, { timeoutMs: 10_000 });
  return response.status === 'done' ? ((response.result as RunError | null) ?? undefined) : undefined;
}
