import { readFileText } from '../tool/file-text.ts';
import { describeProblem, lineFinder, parseJsonText, type ParsedText } from '../tool/json-text.ts';
import { MAX_FILE_BYTES, MAX_FILE_DEPTH } from '../tool/limits.ts';
import { FORMATS } from './table.ts';
import type { Format, JsonFile, ReadResult, ReadServices } from './types.ts';

export { writeTools } from './write.ts';

const formats = new Map<string, Format>(Object.entries(FORMATS));

/** Reads the tools in a file of any known format. A bad file gives problems, never an exception. */
export async function readTools(file: Blob, services: ReadServices): Promise<ReadResult> {
  const text = await readFileText(file, MAX_FILE_BYTES);
  if (!text.ok) return refuse(text.error);
  const parsed = parseJsonText(text.value, { maxDepth: MAX_FILE_DEPTH, lenient: true });
  if (parsed.ok) return readJson(text.value, parsed.value, services);

  const name = file instanceof File ? file.name : '';
  const isMeantAsJson = /\.jsonc?$/i.test(name) || /^\s*[[{]/.test(text.value);
  for (const { readSource } of isMeantAsJson ? [] : formats.values()) {
    const result = await readSource?.({ name, text: text.value }, services);
    if (result) return result;
  }
  return refuse(describeProblem(parsed.error));
}

async function readJson(text: string, parsed: ParsedText, services: ReadServices): Promise<ReadResult> {
  // Only a file with problems pays for the second parse that finds lines.
  let findLine: JsonFile['lineOf'] | undefined;
  const file: JsonFile = {
    value: parsed.value,
    lineOf: (path) => (findLine ??= lineFinder(text))(path),
  };
  const rounded = parsed.rounded.slice(0, 20).map((problem) => `${describeProblem(problem)} It was rounded.`);

  for (const { read } of formats.values()) {
    const result = await read?.(file, services);
    if (result) return { ...result, problems: [...result.problems, ...rounded] };
  }
  return refuse(
    'This is JSON, but not a tool file: it has no "formatVersion". A tool needs "formatVersion": 1, "name" and "inputSchema".',
  );
}

function refuse(problem: string): ReadResult {
  return { tools: [], problems: [problem] };
}
