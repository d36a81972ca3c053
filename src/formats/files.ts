import { withLineFeeds } from '../source/line-ends.ts';
import { readFileText, withoutFence } from '../tool/file-text.ts';
import { describeProblem, lineFinder, parseJsonText, type ParsedText } from '../tool/json-text.ts';
import { MAX_FILE_BYTES, MAX_FILE_DEPTH } from '../tool/limits.ts';
import { joinParts, type Part } from './join.ts';
import { codeInProse, type CodeInProse } from './markdown.ts';
import { holdsNoTool, refusal, UNKNOWN_JSON, UNKNOWN_TEXT } from './refusals.ts';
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
    const prose = mayBeProse ? codeInProse(withLineFeeds(text.value)) : [];
    return await (prose.length > 0
      ? readProse(prose, services)
      : readAnyFormat({ name, text: withoutFence(withLineFeeds(text.value)) }, services));
  } catch (error) {
    services.signal?.throwIfAborted();
    // A reader's own fault must not cost the files that came with this one.
    return refusal(`The file could not be read. ${String(error)}`);
  }
}

/** A block of no known kind, such as a command that installs something or a sample reply, is passed over. */
async function readProse(blocks: CodeInProse[], services: ReadServices): Promise<ReadResult> {
  const parts: Part[] = [];
  for (const { code, line } of blocks) {
    const result = await readAnyFormat({ name: '', text: code }, services);
    if (!holdsNoTool(result)) parts.push({ ...result, place: `line ${line}` });
  }
  if (parts.length === 0) return refusal('None of the code blocks in this text holds a tool.');
  return { ...joinParts(parts), helpers: [] };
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
  return refusal(UNKNOWN_TEXT);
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
  return refusal(UNKNOWN_JSON);
}
