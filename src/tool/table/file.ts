import { MB } from '../limits.ts';
import type { Attempt } from '../types.ts';
import { TABLE_LIMITS } from './types.ts';

/** The text of a table's file, in UTF-8 or in the UTF-16 that spreadsheets save as "Unicode text". */
export async function readTableFile(file: File): Promise<Attempt<string, string>> {
  const refuse = (cause: string): Attempt<string, string> => ({ ok: false, error: `${file.name} ${cause}` });
  if (/\.(xls[xmb]?|ods|numbers)$/i.test(file.name))
    return refuse('is a workbook. Save the sheet as CSV UTF-8, or copy its cells and paste them here.');
  if (file.size > TABLE_LIMITS.megabytes * MB)
    return refuse(`has ${(file.size / MB).toFixed(1)} MB; the limit is ${TABLE_LIMITS.megabytes} MB.`);

  const text = await textOf(file);
  if (text === undefined) return refuse('could not be opened. It may be a folder, or have been moved.');
  if (/[\0\uFFFD]/.test(text))
    return refuse('is not UTF-8 text. Save it as CSV UTF-8, or copy its cells and paste them here.');
  return text.trim() === '' ? refuse('is empty.') : { ok: true, value: text };
}

/** Unlike `Blob.text`, a `FileReader` obeys a byte order mark. */
function textOf(file: File): Promise<string | undefined> {
  return new Promise((resolve) => {
    const reader = new FileReader();
    reader.onloadend = () => resolve(typeof reader.result === 'string' ? reader.result : undefined);
    reader.readAsText(file);
  });
}
