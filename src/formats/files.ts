import { describeProblem, lineFinder, parseJsonText } from '../tool/json-text.ts';
import { MAX_FILE_BYTES, MAX_FILE_DEPTH, MB } from '../tool/limits.ts';
import type { Tool } from '../tool/types.ts';
import { FORMATS } from './table.ts';
import type { Format, JsonFile, ReadResult } from './types.ts';

const formats = new Map<string, Format>(Object.entries(FORMATS));

/** Reads the tools in a file of any known format. A bad file gives problems, never an exception. */
export async function readTools(file: Blob): Promise<ReadResult> {
  if (file.size > MAX_FILE_BYTES) {
    return refuse(`The file has ${(file.size / MB).toFixed(1)} MB; the limit is ${MAX_FILE_BYTES / MB} MB.`);
  }
  let text: string;
  try {
    text = new TextDecoder('utf-8', { fatal: true }).decode(await file.arrayBuffer());
  } catch (error) {
    if (error instanceof TypeError)
      return refuse('The file is not UTF-8 text. Save it as UTF-8 and try again.');
    return refuse('The file could not be opened. It may be a folder, or have been moved.');
  }
  return text.trim() === '' ? refuse('The file is empty.') : readText(text);
}

export function writeTools(tools: Tool[], formatName: string): File {
  const write = formats.get(formatName)?.write;
  if (!write)
    throw new RangeError(
      `There is no format "${formatName}". Use one of: ${[...formats.keys()].join(', ')}.`,
    );
  return write(tools);
}

function readText(text: string): ReadResult {
  const parsed = parseJsonText(text, { maxDepth: MAX_FILE_DEPTH, lenient: true });
  if (!parsed.ok) return refuse(describeProblem(parsed.error));

  // Only a file with problems pays for the second parse that finds lines.
  let findLine: JsonFile['lineOf'] | undefined;
  const file: JsonFile = {
    value: parsed.value.value,
    lineOf: (path) => (findLine ??= lineFinder(text))(path),
  };
  const rounded = parsed.value.rounded
    .slice(0, 20)
    .map((problem) => `${describeProblem(problem)} It was rounded.`);

  for (const { read } of formats.values()) {
    const result = read?.(file);
    if (result) return { tools: result.tools, problems: [...result.problems, ...rounded] };
  }
  return refuse(
    'This is JSON, but not a tool file: it has no "formatVersion". A tool needs "formatVersion": 1, "name" and "inputSchema".',
  );
}

function refuse(problem: string): ReadResult {
  return { tools: [], problems: [problem] };
}
