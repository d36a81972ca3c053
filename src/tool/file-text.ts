import { MB } from './limits.ts';
import type { Attempt } from './types.ts';

/** The text of a file that a person gave, or why it cannot be had. */
export async function readFileText(file: Blob, maxBytes: number): Promise<Attempt<string, string>> {
  const refuse = (error: string): Attempt<string, string> => ({ ok: false, error });
  if (file.size > maxBytes)
    return refuse(`The file has ${(file.size / MB).toFixed(1)} MB; the limit is ${maxBytes / MB} MB.`);
  try {
    const text = new TextDecoder('utf-8', { fatal: true }).decode(await file.arrayBuffer());
    return text.trim() === '' ? refuse('The file is empty.') : { ok: true, value: withoutFence(text) };
  } catch (error) {
    if (error instanceof TypeError)
      return refuse('The file is not UTF-8 text. Save it as UTF-8 and try again.');
    return refuse('The file could not be opened. It may be a folder, or have been moved.');
  }
}

/** Text copied from a chat or a README often comes inside a Markdown fence. Its lines keep their numbers. */
function withoutFence(text: string): string {
  const trimmed = text.trimEnd();
  return /^\s*```/.test(trimmed) && trimmed.endsWith('\n```')
    ? trimmed.slice(0, -3).replace(/```.*/, '')
    : text;
}
