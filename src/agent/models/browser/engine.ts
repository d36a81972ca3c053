// Runs llama.cpp in a worker. One model is in memory at a time, and it answers one request at a time.
import type { ChatCompletionChunk, ChatCompletionParams, Wllama } from '@wllama/wllama';
import wasmUrl from '@wllama/wllama/esm/wasm/wllama.wasm?url';
import { ModelError } from '../model-error.ts';
import { keptFile } from './files.ts';

const CONTEXT_TOKENS = 4096;

const SETTINGS = {
  n_ctx: CONTEXT_TOKENS,
  n_parallel: 1,
  // A stopped request ends between batches.
  n_batch: 128,
  jinja: true,
  // At a page's speed, thinking would take minutes.
  default_template_kwargs: { enable_thinking: false },
};

interface Loaded {
  name: string;
  /** Another tab may replace the file. */
  keptAt: number;
  wllama: Wllama;
  /** llama.cpp gives the cause of most failures only in its log. */
  complaints: string[];
}

let loaded: Loaded | undefined;
let lastInLine: Promise<unknown> = Promise.resolve();

/** Sends `loadedName` changes, as `change`. */
export const engineEvents = new EventTarget();

export function loadedName(): string | undefined {
  return loaded?.name;
}

/** Frees the memory. A reply that is under way fails. */
export function unload(): void {
  void loaded?.wllama.exit();
  setLoaded(undefined);
}

/** Rejects with a `ModelError`, whose kind is `setup` if the file is at fault, or with the signal's reason. */
export async function load(name: string, signal: AbortSignal): Promise<void> {
  await inTurn(() => ready(name, signal));
}

/** Rejects like `load`. */
export function complete(
  name: string,
  request: ChatCompletionParams,
  signal: AbortSignal,
  onData: (chunk: ChatCompletionChunk) => void,
): Promise<void> {
  return inTurn(async () => {
    const { wllama, complaints } = await ready(name, signal);
    // llama.cpp would leave them out without a word.
    if (request.tools?.length && !/\btools\b/.test(wllama.getChatTemplate() ?? '')) {
      const cause = `The chat template of ${name} has no place for tools, so it would never see them.`;
      throw new ModelError('no-tools', `${cause} It can still run AI tools.`);
    }
    complaints.length = 0;
    try {
      await wllama.createChatCompletion({ ...request, stream: true, abortSignal: signal, onData });
    } catch (error) {
      signal.throwIfAborted();
      throw failureOf(name, error as Error, complaints);
    }
  });
}

function inTurn<Result>(work: () => Promise<Result>): Promise<Result> {
  const result = lastInLine.then(work);
  lastInLine = result.catch(() => undefined);
  return result;
}

function setLoaded(next: Loaded | undefined): void {
  loaded = next;
  engineEvents.dispatchEvent(new Event('change'));
}

async function ready(name: string, signal: AbortSignal): Promise<Loaded> {
  signal.throwIfAborted();
  const file = await keptFile(name);
  if (!file) throw new ModelError('not-found', `This browser has no file for ${name}. Add it under Models.`);
  if (loaded?.name === name && loaded.keptAt === file.lastModified) return loaded;
  unload();
  const next = { name, keptAt: file.lastModified, ...(await start(name, file, signal)) };
  setLoaded(next);
  return next;
}

async function start(
  name: string,
  file: File,
  signal: AbortSignal,
): Promise<Pick<Loaded, 'wllama' | 'complaints'>> {
  const { Wllama } = await import('@wllama/wllama').catch(() => {
    throw new ModelError('unreachable', 'llama.cpp could not be loaded. Check the connection, then reload.');
  });
  const complaints: string[] = [];
  const ignore = (): void => undefined;
  const error = (line: unknown): void => void (typeof line === 'string' && complaints.push(line.trim()));
  const wllama = new Wllama(
    { default: wasmUrl },
    { logger: { debug: ignore, log: ignore, warn: ignore, error } },
  );
  // Left on, older browsers would run code from another site.
  wllama.setCompat(null);

  const stop = (): void => void wllama.exit();
  signal.addEventListener('abort', stop);
  try {
    signal.throwIfAborted();
    await wllama.loadModel([file], SETTINGS);
    signal.throwIfAborted();
  } catch (failure) {
    stop();
    signal.throwIfAborted();
    const cause = complaints[0] ?? (failure as Error).message;
    throw new ModelError('server', `llama.cpp could not start. It said: ${cause}`);
  } finally {
    signal.removeEventListener('abort', stop);
  }
  // wllama does not reject when llama.cpp refuses the file.
  if (wllama.getLoadedContextInfo().n_vocab > 0) return { wllama, complaints };
  stop();
  const cause = 'It may be incomplete, too large for this computer, or not a chat model.';
  throw new ModelError('setup', `${name} could not be loaded. ${cause} llama.cpp said: ${complaints[0]}`);
}

function failureOf(name: string, error: Error, complaints: string[]): ModelError {
  if (loaded?.name !== name) return new ModelError('cut', `${name} was unloaded before its response ended.`);
  if (error.name === 'RuntimeError') {
    unload();
    return new ModelError('server', `${name} crashed, perhaps for lack of memory. ${error.message}`);
  }
  const cause = complaints[0] ?? error.message;
  if (!/context size/i.test(cause))
    return new ModelError('refused', `${name} refused the request. llama.cpp said: ${cause}`);
  const advice = 'Send less text, offer fewer tools or start a new conversation.';
  return new ModelError('refused', `The request is over the ${CONTEXT_TOKENS} tokens that fit. ${advice}`);
}
