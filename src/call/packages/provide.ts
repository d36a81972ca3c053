import type { Result } from '../../schema/types.ts';
import type { RunError } from '../../tool/types.ts';
import type { Gathered } from './gather.ts';
import { PackageError } from './package-error.ts';
import { modulesToFetch } from './wanted.ts';

export interface Provided extends Gathered {
  /** The imports that the archives are for. */
  modules: string[];
  /** Has the next run look for these packages again. */
  forget: () => void;
}

const MAX_REMEMBERED = 20;
const NOTHING: Provided = { archives: [], missing: {}, warnings: [], modules: [], forget: () => undefined };

/** What recent tools needed, so that a warm run asks no database. */
const remembered = new Map<string, Provided>();
/** One tool's packages are gathered at a time, so that no wheel is downloaded twice. */
let lastInLine: Promise<unknown> = Promise.resolve();

/** For when the sources or the stored wheels change. */
export function forgetProvided(): void {
  remembered.clear();
}

/** The packages for a Python tool's imports and its `packages`. Answers an abort at once. */
export async function providePackages(
  { source, packages = [] }: { source: string; packages?: string[] },
  signal = new AbortController().signal,
): Promise<Result<Provided, RunError>> {
  const modules = modulesToFetch(source);
  if (modules.length + packages.length === 0) return { ok: true, value: NOTHING };
  const key = JSON.stringify([modules, packages]);

  async function gatherAndRemember(): Promise<Provided> {
    const gathered = await (await import('./gather.ts')).gather(packages, modules, signal);
    const provided = { ...gathered, modules, forget: () => void remembered.delete(key) };
    remembered.set(key, provided);
    const [oldest = ''] = remembered.keys();
    if (remembered.size > MAX_REMEMBERED) remembered.delete(oldest);
    return provided;
  }

  try {
    const value =
      remembered.get(key) ?? (await inTurn(async () => remembered.get(key) ?? gatherAndRemember(), signal));
    return { ok: true, value };
  } catch (error) {
    if (signal.aborted) return { ok: false, error: { kind: 'cancelled', message: 'The run was stopped.' } };
    const { message } = error as Error;
    const told =
      error instanceof PackageError ? message : `The tool's packages could not be loaded (${message}).`;
    return { ok: false, error: { kind: 'unavailable', message: told } };
  }
}

function inTurn<Value>(work: () => Promise<Value>, signal: AbortSignal): Promise<Value> {
  return new Promise((resolve, reject) => {
    signal.throwIfAborted();
    signal.addEventListener('abort', reject);
    lastInLine = lastInLine
      .then(work)
      .then(resolve, reject)
      .finally(() => signal.removeEventListener('abort', reject));
  });
}
