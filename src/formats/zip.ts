import { MAX_TOOLS_IN_FILE } from '../tool/limits.ts';
import { freeName } from '../tool/name.ts';
import { servicesAmong } from './beside.ts';
import { NO_TOOL, refusal, tooManyTools } from './refusals.ts';
import type { ReadResult, ReadServices } from './types.ts';
import { unpack } from './unpack.ts';

/** Reads each file in a zip with `read`, as if it had come alone. */
export async function readZip(
  zip: Blob,
  services: ReadServices,
  read: (file: File, services: ReadServices) => Promise<ReadResult>,
): Promise<ReadResult> {
  const unpacked = await unpack(zip, services.signal);
  if (!unpacked.ok) return refusal(unpacked.error);
  const { files, skipped } = unpacked.value;
  if (files.length === 0)
    return { ...refusal('The zip holds no JSON, YAML, JavaScript, TypeScript or Python file.'), skipped };

  const all: Required<Omit<ReadResult, 'isPlainCode'>> = {
    tools: [],
    problems: [],
    notes: [],
    helpers: [],
    skipped,
    isCatalog: false,
  };
  const names = new Set<string>();
  let hasFramework = false;
  const servicesFor = servicesAmong(files, services);
  for (const file of files) {
    services.signal?.throwIfAborted();
    const {
      tools,
      problems,
      notes = [],
      isCatalog = false,
      isPlainCode,
    } = /\.zip$/i.test(file.name)
      ? refusal('A zip inside a zip is not opened. Import it by itself.')
      : await read(file, servicesFor(file));
    if (all.tools.length + tools.length > MAX_TOOLS_IN_FILE)
      return tooManyTools(all.tools.length + tools.length);

    // Notes find their tool by its name, so no two tools may share one.
    const renamed = new Map<string, string>();
    for (const tool of tools) {
      const name = freeName(tool.name, (taken) => names.has(taken));
      names.add(name);
      renamed.set(tool.name, name);
      all.tools.push({ ...tool, name });
      if (isPlainCode) all.helpers.push(name);
      if (name !== tool.name)
        all.notes.push({
          tool: name,
          kind: 'change',
          text: `Renamed: the zip has another ${tool.name} before ${file.name}.`,
        });
    }
    for (const note of notes) all.notes.push({ ...note, tool: renamed.get(note.tool) ?? note.tool });
    if (problems[0] === NO_TOOL) skipped.push(file.name);
    else for (const problem of problems) all.problems.push(`${file.name}: ${problem}`);
    hasFramework ||= tools.length > 0 && !isPlainCode && !/\.(jsonc?|ya?ml)$/i.test(file.name);
    all.isCatalog ||= isCatalog;
  }
  if (all.tools.length + all.problems.length === 0) all.problems.push('No file of the zip holds a tool.');
  return { ...all, helpers: hasFramework ? all.helpers : [] };
}
