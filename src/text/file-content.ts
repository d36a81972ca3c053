import { base64Of } from '../schema/base64.ts';
import { languageOfFile } from '../tool/files.ts';
import type { FileContent } from '../tool/types.ts';
import { decodeText } from './decode.ts';

/** A person's file as a project holds it. Code is read as any source is. Data keeps every byte. */
export function contentOfBytes(path: string, bytes: Uint8Array): FileContent {
  const text = languageOfFile(path) ? decodeText(bytes, 'utf-8')?.replace(/\r+\n/g, '\n') : exactText(bytes);
  return text ?? { base64: base64Of(bytes) };
}

/** Only text that gives the same bytes again, byte order mark and all. */
function exactText(bytes: Uint8Array): string | undefined {
  try {
    return bytes.includes(0)
      ? undefined
      : new TextDecoder('utf-8', { fatal: true, ignoreBOM: true }).decode(bytes);
  } catch {
    return undefined;
  }
}
