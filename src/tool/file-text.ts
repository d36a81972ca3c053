import { MB } from './limits.ts';
import type { Attempt } from './types.ts';

/** The text of a file that a person gave, in UTF-8 or in UTF-16 with its byte order mark, or why it cannot be had. */
export async function readFileText(file: Blob, maxBytes: number): Promise<Attempt<string, string>> {
  const refuse = (error: string): Attempt<string, string> => ({ ok: false, error });
  if (file.size > maxBytes)
    return refuse(`The file has ${(file.size / MB).toFixed(1)} MB; the limit is ${maxBytes / MB} MB.`);
  const text = await textOf(file);
  if (text === undefined)
    return refuse('The file could not be opened. It may be a folder, or have been moved.');
  if (await isGarbled(text, file))
    return refuse('The file is not UTF-8 text. Save it as UTF-8 and try again.');
  return text.trim() === '' ? refuse('The file is empty.') : { ok: true, value: text };
}

/** Unlike `Blob.text`, a `FileReader` obeys a byte order mark. */
function textOf(file: Blob): Promise<string | undefined> {
  return new Promise((resolve) => {
    const reader = new FileReader();
    reader.onloadend = () => resolve(typeof reader.result === 'string' ? reader.result : undefined);
    reader.readAsText(file);
  });
}

/** U+FFFD marks bytes that could not be read, unless the file itself has it, as a backup with such a reply does. */
async function isGarbled(text: string, file: Blob): Promise<boolean> {
  if (!text.includes('\uFFFD')) return text.includes('\0');
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(await file.arrayBuffer()).includes('\0');
  } catch {
    return true;
  }
}

/** Text copied from a chat or a README often comes inside a Markdown fence. Its lines keep their numbers. */
export function withoutFence(text: string): string {
  const trimmed = text.trimEnd();
  return /^\s*```/.test(trimmed) && trimmed.endsWith('\n```')
    ? trimmed.slice(0, -3).replace(/```.*/, '')
    : text;
}
