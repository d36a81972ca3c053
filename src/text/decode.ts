import { getBOMEncoding, TextDecoder } from '@exodus/bytes/encoding-browser.js';
import { MB } from '../schema/limits.ts';
import { failure, type Result } from '../schema/types.ts';

/** The text of a file that a person gave, in UTF-8 or in UTF-16 with its byte order mark, or why it cannot be had. */
export async function readFileText(file: Blob, maxBytes: number): Promise<Result<string, string>> {
  const bytes = await readFileBytes(file, maxBytes);
  if (!bytes.ok) return bytes;
  const text = decodeText(bytes.value, 'utf-8');
  if (text === undefined) return failure('The file is not UTF-8 text. Save it as UTF-8 and try again.');
  return text.trim() === '' ? failure('The file is empty.') : { ok: true, value: text };
}

export async function readFileBytes(file: Blob, maxBytes: number): Promise<Result<Uint8Array, string>> {
  if (file.size > maxBytes) {
    const error = `The file has ${(file.size / MB).toFixed(1)} MB; the limit is ${maxBytes / MB} MB.`;
    return failure(error);
  }
  try {
    return { ok: true, value: new Uint8Array(await file.arrayBuffer()) };
  } catch {
    return failure('The file could not be opened. It may be a folder, or have been moved.');
  }
}

/** `undefined` if the bytes are not text in that encoding. A byte order mark outranks it, as in the Encoding Standard. */
export function decodeText(bytes: Uint8Array, encoding: string): string | undefined {
  try {
    const text = new TextDecoder(getBOMEncoding(bytes) ?? encoding, { fatal: true }).decode(bytes);
    return text.includes('\0') ? undefined : text;
  } catch {
    return undefined;
  }
}

/** Text copied from a chat or a README often comes inside a Markdown fence. Its lines keep their numbers. */
export function withoutFence(text: string): string {
  const trimmed = text.trimEnd();
  return /^\s*```/.test(trimmed) && trimmed.endsWith('\n```')
    ? trimmed.slice(0, -3).replace(/```.*/, '')
    : text;
}
