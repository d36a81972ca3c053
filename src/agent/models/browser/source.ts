import { ModelError } from '../model-error.ts';

/** Where a model's GGUF file comes from. */
export interface Source {
  /** The file's name without its ending, which becomes the model's. */
  name: string;
  from: File | URL;
}

export interface Content {
  stream: ReadableStream<Uint8Array>;
  /** Absent if the server does not say. */
  bytes: number | undefined;
}

/** The most that wllama reads from one file. */
const MAX_BYTES = 2 ** 31 - 1;
const MAGIC = 'GGUF';
/** Enough to recognise what people pick in place of a model. */
const HEAD_BYTES = 32;

function refuse(message: string): never {
  throw new ModelError('setup', message);
}

export function sourceOfFile(file: File): Source {
  return { name: nameOf(file.name), from: file };
}

/** Takes the address of a file, or of its page on Hugging Face. */
export function sourceOfAddress(typed: string): Source {
  const url = URL.parse(typed.trim().replace(/^(?=(huggingface|hf)\.co\/)/i, 'https://'));
  if (!url || !/^https?:$/.test(url.protocol)) refuse('A URL starts with https:// and names a .gguf file.');
  if (url.username || url.password) refuse('A URL cannot hold a password.');
  if (/^(www\.)?(huggingface|hf)\.co$/.test(url.host)) {
    url.host = 'huggingface.co';
    url.pathname = url.pathname.replace(/^(\/[^/]+\/[^/]+)\/(blob|raw)\//, '$1/resolve/');
    if (!/\.gguf$/i.test(url.pathname))
      refuse('That is not the URL of a .gguf file. Open one under "Files and versions", and copy that.');
  }
  const lastPart = url.pathname.split('/').findLast(Boolean) ?? url.hostname;
  return { name: nameOf(lastPart.replaceAll('%20', ' ')), from: url };
}

function nameOf(fileName: string): string {
  if (/-\d{5}-of-(?!00001)\d{5}\.gguf$/i.test(fileName))
    refuse(`${fileName} is one part of a split model. Choose a model that is in one file.`);
  return fileName.replace(/(?<=.)\.gguf$/i, '');
}

/** The stream fails with a `ModelError` as soon as it shows itself to be no GGUF file, or too large. */
export async function openSource(
  { name, from }: Source,
  signal: AbortSignal,
  onBytes: (soFar: number) => void,
): Promise<Content> {
  const { stream, bytes } =
    from instanceof URL ? await request(from, signal) : { stream: from.stream(), bytes: from.size };
  let soFar = 0;
  let head = '';
  const guard = new TransformStream<Uint8Array, Uint8Array>({
    transform(piece, controller) {
      soFar += piece.length;
      head += String.fromCharCode(...piece.subarray(0, HEAD_BYTES - head.length));
      if (head.length === HEAD_BYTES && !head.startsWith(MAGIC)) refuse(whatItIs(name, head));
      if (Math.max(soFar, bytes ?? 0) > MAX_BYTES)
        refuse(`${name} is over 2 GB, the most that runs in a page. Choose a smaller model or quantisation.`);
      onBytes(soFar);
      controller.enqueue(piece);
    },
    flush() {
      if (head.length < HEAD_BYTES) refuse(whatItIs(name, head));
    },
  });
  return { stream: stream.pipeThrough(guard), bytes };
}

async function request(url: URL, signal: AbortSignal): Promise<Content> {
  // The browser's own cache would hold a second copy.
  const init = { signal, cache: 'no-store', credentials: 'omit', referrerPolicy: 'no-referrer' } as const;
  const byHand = 'download the file yourself and choose it here';
  const { ok, status, body, headers } = await fetch(url, init).catch(() => {
    signal.throwIfAborted();
    const cause = `${url.host} could not be reached, or does not allow cross-origin requests (CORS).`;
    throw new ModelError('unreachable', `${cause} Try again, or ${byHand}.`);
  });
  if (status === 401 || status === 403)
    refuse(`${url.host} has no such file, or wants a login for it. Check the URL, or ${byHand}.`);
  if (!ok || !body) refuse(`${url.host} answered with status ${status}. Check the URL.`);
  return { stream: body, bytes: Number(headers.get('content-length')) || undefined };
}

function whatItIs(name: string, head: string): string {
  if (!head) return `${name} is empty.`;
  if (head.startsWith('version https://git-lfs'))
    return `${name} is a Git LFS pointer, not the model. Download the file that it stands for.`;
  if (/^\s*<(!doctype|html)/i.test(head))
    return `${name} is a web page, not a GGUF file. Use the page's download link.`;
  return `${name} is not a GGUF file. Look for the model's GGUF version on its hub.`;
}
