import type { Attempt, Json } from '../../tool/types.ts';

/** In a worker, because a large document takes seconds to parse. */
export function readYaml(text: string, signal?: AbortSignal): Promise<Attempt<Json, string>> {
  const worker = new Worker(new URL('./yaml.worker.ts', import.meta.url), { type: 'module' });
  return new Promise<Attempt<Json, string>>((resolve) => {
    worker.onmessage = ({ data }: MessageEvent<Attempt<Json, string>>) => resolve(data);
    worker.onerror = () =>
      resolve({ ok: false, error: 'The YAML could not be read. Try the document as JSON.' });
    signal?.addEventListener('abort', () => resolve({ ok: false, error: 'Reading was stopped.' }));
    worker.postMessage(text);
  }).finally(() => worker.terminate());
}
