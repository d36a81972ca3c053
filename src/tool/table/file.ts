import { readFileText } from '../file-text.ts';
import { MB } from '../limits.ts';
import type { Attempt } from '../types.ts';
import { TABLE_LIMITS } from './types.ts';

export async function readTableFile(file: File): Promise<Attempt<string, string>> {
  if (/\.(xls[xmb]?|ods|numbers)$/i.test(file.name)) {
    const error = `${file.name} is a workbook. Save the sheet as CSV UTF-8, or copy its cells and paste them here.`;
    return { ok: false, error };
  }
  const text = await readFileText(file, TABLE_LIMITS.megabytes * MB);
  return text.ok ? text : { ok: false, error: `${file.name}: ${text.error}` };
}
