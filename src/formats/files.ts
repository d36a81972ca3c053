import { readFileText } from '../tool/file-text.ts';
import { describeProblem, lineFinder, parseJsonText, type ParsedText } from '../tool/json-text.ts';
import { MAX_FILE_BYTES, MAX_FILE_DEPTH } from '../tool/limits.ts';
import { codeInProse } from './markdown.ts';
import { refusal } from './refusals.ts';
import { FORMATS } from './table.ts';
import type { Format, JsonFile, ReadResult, ReadServices, SourceFile } from './types.ts';

export { writeTools } from './write.ts';

const formats = new Map<string, Format>(Object.entries(FORMATS));

/** Reads the tools in a file of any known format. A bad file gives problems, never an exception. */
export async function readTools(file: Blob, services: ReadServices): Promise<ReadResult> {
  if (!(await isZip(file))) return readText(file, services);
  return (await import('./zip.ts')).readZip(file, services, readText);
}

async function readText(file: Blob, services: ReadServices): Promise<ReadResult> {
  const text = await readFileText(file, MAX_FILE_BYTES);
  if (!text.ok) return refusal(text.error);
  const name = file instanceof File ? file.name : '';
  try {
    const mayBeProse = /^$|\.(md|mdx|txt)$/i.test(name) && text.value.includes('```');
    const prose = mayBeProse ? codeInProse(await file.text()) : undefined;
    if (!prose) return await readAnyFormat({ name, text: text.value }, services);
    const result = await readAnyFormat({ name: '', text: prose.code }, services);
    return { ...result, problems: [...result.problems, ...prose.problems] };
  } catch (error) {
    services.signal?.throwIfAborted();
    // A reader's own fault must not cost the files that came with this one.
    return refusal(`The file could not be read. ${String(error)}`);
  }
}

async function readAnyFormat({ name, text }: SourceFile, services: ReadServices): Promise<ReadResult> {
  const parsed = parseJsonText(text, { maxDepth: MAX_FILE_DEPTH, lenient: true });
  if (parsed.ok) return readJson(text, parsed.value, services);
  if (/\.jsonc?$/i.test(name) || /^(\s*\/\/.*\n){0,50}\s*[[{]/.test(text))
    return refusal(describeProblem(parsed.error));

  for (const { readSource } of formats.values()) {
    const result = await readSource?.({ name, text }, services);
    if (result) return result;
  }
  return refusal('This is not JSON, JavaScript, TypeScript, Python, a curl command or an OpenAPI document.');
}

/** By its first bytes, since a file from an address may have any name. */
async function isZip(file: Blob): Promise<boolean> {
  const start = await file
    .slice(0, 4)
    .text()
    .catch(() => '');
  return start === 'PK\x03\x04' || start === 'PK\x05\x06';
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
  return refusal(
    'This is JSON, but holds no tool in a known format. A tool needs at least "name" and "inputSchema".',
  );
}
