import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils.js';
import wasmUrl from 'esbuild-wasm/esbuild.wasm?url';
import { download } from '../../../sandbox/download.ts';
import type { PackageBundle } from '../../../sandbox/javascript/protocol.ts';
import { WorkerClient, launchInPage } from '../../../sandbox/workers/client.ts';
import type { Result } from '../../../schema/types.ts';
import { passOver } from '../fetcher.ts';
import { PackageError } from '../package-error.ts';
import { openStore, type PackageStore } from '../store.ts';
import type { BundleJob } from './bundler/bundle.ts';

/** Raise it with any change to what the bundler writes, so that bundles which were kept are made again. */
const BUNDLE_FORMAT = 1;
const MAX_KEPT = 50;
const TIMEOUT_MS = 180_000;

/** The bundle of these packages, from an earlier visit if it was made then. */
export async function bundleOf(
  job: BundleJob,
  signal: AbortSignal,
): Promise<PackageBundle & { key: string }> {
  const key = bytesToHex(sha256(utf8ToBytes(JSON.stringify([BUNDLE_FORMAT, job.lock, job.entries]))));
  const store = await openStore();
  const kept = await store?.get('bundles', key);
  const bundle = kept?.bundle ?? (await inWorker(job, signal));
  if (store && !kept) await keep(store, key, bundle).catch(passOver);
  return { ...bundle, key };
}

/** The bundler holds on to much memory, so its worker ends with the job. */
async function inWorker(job: BundleJob, signal: AbortSignal): Promise<PackageBundle> {
  const wasm = await download(wasmUrl, () => signal.throwIfAborted()).catch((error: unknown) => {
    signal.throwIfAborted();
    throw new PackageError(
      `The bundler could not be loaded (${(error as Error).message}). Check the connection.`,
    );
  });
  const worker = await WorkerClient.start<BundleJob>(
    launchInPage(
      new Worker(new URL('./bundler/bundler.worker.ts', import.meta.url), { type: 'module' }),
      wasm,
    ),
  );
  const response = signal.aborted ? undefined : await worker.request(job, { timeoutMs: TIMEOUT_MS, signal });
  worker.terminate();
  signal.throwIfAborted();
  if (response?.status !== 'done') {
    const cause = response && 'message' in response ? response.message : 'It took too long.';
    throw new PackageError(`The packages could not be bundled. ${cause}`);
  }
  const result = response.result as Result<PackageBundle, string>;
  if (!result.ok) throw new PackageError(result.error);
  return result.value;
}

async function keep(store: PackageStore, key: string, bundle: PackageBundle): Promise<void> {
  await store.put('bundles', { bundle, madeAt: Date.now() }, key);
  const oldestFirst = await store.getAllKeysFromIndex('bundles', 'madeAt');
  await Promise.all(oldestFirst.slice(0, -MAX_KEPT).map((old) => store.delete('bundles', old)));
}
