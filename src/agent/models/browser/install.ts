import { ModelError } from '../model-error.ts';
import { load, loadedName, unload } from './engine.ts';
import { keepFile, keptFile, removeFile } from './files.ts';
import { openSource, type Source } from './source.ts';

export type Progress = { stage: 'copying'; soFar: number; bytes?: number } | { stage: 'loading' };

/** Why no model can run here, so that nobody learns it after a long download. */
export function obstacle(): string | undefined {
  if (!isSecureContext) return 'A model can run in the page only over https or on localhost.';
  // An empty module with a 64-bit memory, which wllama needs.
  if (WebAssembly.validate(Uint8Array.of(0, 97, 115, 109, 1, 0, 0, 0, 5, 3, 1, 4, 0))) return undefined;
  return 'This browser lacks 64-bit WebAssembly, which the model needs. Use a recent Chrome, Edge or Firefox.';
}

/**
 * Keeps the source's file, and loads it to see that it is a model.
 * Rejects with a `ModelError`, or with the signal's reason, and then keeps nothing.
 */
export async function install(
  source: Source,
  signal: AbortSignal,
  onProgress: (progress: Progress) => void,
): Promise<void> {
  const { name } = source;
  try {
    const { stream, bytes } = await openSource(source, signal, (soFar) =>
      onProgress({ stage: 'copying', soFar, bytes }),
    );
    await keepFile(name, stream, signal);
    onProgress({ stage: 'loading' });
    await load(name, signal).catch((error: unknown) => {
      // An error that is not the file's shows again when the model is asked, and must not cost a second download.
      if (!(error instanceof ModelError) || error.kind === 'setup') throw error;
    });
  } catch (error) {
    await uninstall(name).catch(() => undefined);
    signal.throwIfAborted();
    throw explained(error, source);
  }
}

export async function uninstall(name: string): Promise<void> {
  if (loadedName() === name) unload();
  await removeFile(name);
}

/** Absent if the browser has cleared the file away. */
export async function keptBytes(name: string): Promise<number | undefined> {
  return (await keptFile(name))?.size;
}

function explained(error: unknown, { name, from }: Source): ModelError {
  if (error instanceof ModelError) return error;
  if (error instanceof TypeError && from instanceof URL)
    return new ModelError('cut', `The download from ${from.host} broke off. Try again.`);
  const { name: kind, message } = error as Error;
  if (kind === 'QuotaExceededError')
    return new ModelError('quota', `There is no room for ${name}. Free some space, or leave private mode.`);
  return new ModelError('setup', `This browser could not keep ${name}. ${message}`);
}
