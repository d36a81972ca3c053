import { MAX_TOOLS_IN_FILE } from '../../tool/limits.ts';
import { readProjectFolder } from '../project/read.ts';
import type { ReadResult, ReadServices } from '../types.ts';
import { servicesAmong } from './beside.ts';
import { joinParts, type FilePart } from './join.ts';
import { holdsNoTool, refusal, tooManyTools } from './refusals.ts';
import { unpack } from './unpack.ts';

/** Reads each file in a zip with `read`, as if it had come alone. */
export async function readZip(
  zip: Blob,
  services: ReadServices,
  read: (file: File, services: ReadServices) => Promise<ReadResult>,
): Promise<ReadResult> {
  const unpacked = await unpack(zip, services.signal);
  if (!unpacked.ok) return refusal(unpacked.error);
  const { files, skipped, isProject } = unpacked.value;
  if (isProject) {
    const entries = files.map(async (file) => [file.name, new Uint8Array(await file.arrayBuffer())] as const);
    return { ...readProjectFolder(new Map(await Promise.all(entries))), skipped };
  }
  if (files.length === 0)
    return { ...refusal('The zip holds no JSON, YAML, JavaScript, TypeScript or Python file.'), skipped };

  const parts: FilePart[] = [];
  let count = 0;
  const servicesFor = servicesAmong(files, services);
  for (const file of files) {
    services.signal?.throwIfAborted();
    const result = /\.zip$/i.test(file.name)
      ? refusal('A zip inside a zip is not opened. Import it by itself.')
      : await read(file, servicesFor(file));
    count += result.tools.length;
    if (count > MAX_TOOLS_IN_FILE) return tooManyTools(count);
    if (holdsNoTool(result)) skipped.push(file.name);
    else
      parts.push({
        ...result,
        place: file.name,
        problems: result.problems.map((problem) => `${file.name}: ${problem}`),
      });
  }

  // Marked tools come first, and keep their names.
  const all = joinParts([
    ...parts.filter((part) => !part.isPlainCode),
    ...parts.filter((part) => part.isPlainCode),
  ]);
  if (all.tools.length + all.problems.length === 0) all.problems.push('No file of the zip holds a tool.');
  const hasFramework = parts.some(
    ({ tools, isPlainCode, place }) =>
      tools.length > 0 && !isPlainCode && !/\.(json[cl]?|ndjson|snap|ya?ml)$/i.test(place),
  );
  return { ...all, skipped, helpers: hasFramework ? all.helpers : [] };
}
