import { MAX_TOOLS_IN_FILE } from '../../tool/limits.ts';
import { NOT_FOR_TOOLS } from '../code/project.ts';
import { readProjectFolder } from '../project/read.ts';
import type { ReadResult, ReadServices } from '../types.ts';
import { readFolder, type ReadFile } from './folder.ts';
import { joinParts } from './join.ts';
import { refusal, tooManyTools } from './refusals.ts';
import { unpack } from './unpack.ts';

const MAY_HOLD_TOOLS = /\.(json[cl]?|ndjson|snap|ya?ml|[cm]?[jt]s|py|sh|curl|zip)$/i;

export async function readZip(zip: Blob, services: ReadServices, read: ReadFile): Promise<ReadResult> {
  const unpacked = await unpack(zip, services.signal);
  if (!unpacked.ok) return refusal(unpacked.error);
  const { files, skipped: leftOut, isProject } = unpacked.value;
  if (isProject) {
    const entries = files.map(async (file) => [file.name, new Uint8Array(await file.arrayBuffer())] as const);
    return { ...readProjectFolder(new Map(await Promise.all(entries))), skipped: leftOut };
  }
  const empty = new Set(files.flatMap(({ name, size }) => (size === 0 ? name : [])));
  const mayHoldTools = (path: string): boolean =>
    !empty.has(path) &&
    (path.endsWith('.tool.json') || (MAY_HOLD_TOOLS.test(path) && !NOT_FOR_TOOLS.test(path)));
  if (!files.some(({ name }) => mayHoldTools(name))) {
    const skipped = [...leftOut, ...files.map(({ name }) => name)];
    return { ...refusal('The zip holds no JSON, YAML, JavaScript, TypeScript or Python file.'), skipped };
  }

  const readEntry: ReadFile = (file, itsServices) =>
    /\.zip$/i.test(file.name)
      ? Promise.resolve(refusal('A zip inside a zip is not opened. Import it by itself.'))
      : read(file, itsServices);
  const { parts, skipped } = await readFolder(files, services, readEntry, mayHoldTools);
  const count = parts.reduce((sum, { tools }) => sum + tools.length, 0);
  if (count > MAX_TOOLS_IN_FILE) return tooManyTools(count);
  const placed = parts.map((part) => ({
    ...part,
    problems: part.problems.map((problem) => `${part.place}: ${problem}`),
  }));

  // Marked tools come first, and keep their names.
  const all = joinParts([
    ...placed.filter((part) => !part.isPlainCode),
    ...placed.filter((part) => part.isPlainCode),
  ]);
  if (all.tools.length + all.problems.length === 0) all.problems.push('No file of the zip holds a tool.');
  const hasFramework = parts.some(
    ({ tools, isPlainCode, place }) =>
      tools.length > 0 && !isPlainCode && !/\.(json[cl]?|ndjson|snap|ya?ml)$/i.test(place),
  );
  return { ...all, skipped: [...leftOut, ...skipped], helpers: hasFramework ? all.helpers : [] };
}
