import { MB } from '../../schema/limits.ts';
import { failure, type Result } from '../../schema/types.ts';
import { readFileBytes } from '../decode.ts';
import { TABLE_LIMITS } from './types.ts';

/** What spreadsheets save plain CSV in. The bytes do not tell which, so the person does. */
export const ENCODINGS = {
  'utf-8': 'Unicode',
  'windows-1252': 'Western (Windows-1252)',
  macintosh: 'Western (Mac Roman)',
  'windows-1250': 'Central European (Windows-1250)',
  'windows-1251': 'Cyrillic (Windows-1251)',
  'windows-1253': 'Greek (Windows-1253)',
  'windows-1254': 'Turkish (Windows-1254)',
  'windows-1255': 'Hebrew (Windows-1255)',
  'windows-1256': 'Arabic (Windows-1256)',
  'windows-1257': 'Baltic (Windows-1257)',
  'windows-1258': 'Vietnamese (Windows-1258)',
  'windows-874': 'Thai (Windows-874)',
  shift_jis: 'Japanese (Shift JIS)',
  gb18030: 'Simplified Chinese (GB 18030)',
  big5: 'Traditional Chinese (Big5)',
  'euc-kr': 'Korean (EUC-KR)',
  'utf-16le': 'UTF-16 with no byte order mark',
} as const;
export type Encoding = keyof typeof ENCODINGS;

export interface TableFile {
  name: string;
  bytes: Uint8Array;
  isWorkbook: boolean;
}

export async function readTableFile(file: File): Promise<Result<TableFile, string>> {
  const { name } = file;
  if (/\.(xlsb?|ods|numbers)$/i.test(name))
    return failure('This kind of workbook cannot be read. Save it as .xlsx, or paste its cells.');
  const bytes = await readFileBytes(file, TABLE_LIMITS.megabytes * MB);
  return bytes.ok
    ? { ok: true, value: { name, bytes: bytes.value, isWorkbook: /\.xls[xm]$/i.test(name) } }
    : bytes;
}
