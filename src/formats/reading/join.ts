import { claimName } from '../../tool/name.ts';
import type { ReadResult } from '../types.ts';

/** What was read in one part of a file, such as an entry of a zip. */
export interface FilePart extends ReadResult {
  place: string;
}

/** The parts as one result. Notes find their tool by its name, so no two tools may share one. */
export function joinParts(parts: FilePart[]): ReadResult & Required<Pick<ReadResult, 'notes' | 'helpers'>> {
  const all: ReturnType<typeof joinParts> = { tools: [], problems: [], notes: [], helpers: [] };
  const names = new Set<string>();
  for (const { place, tools, problems, notes = [], isPlainCode } of parts) {
    const renamed = new Map<string, string>();
    for (const tool of tools) {
      const name = claimName(tool.name, names);
      renamed.set(tool.name, name);
      all.tools.push({ ...tool, name });
      if (isPlainCode) all.helpers.push(name);
      if (name !== tool.name)
        all.notes.push({
          tool: name,
          kind: 'change',
          text: `Renamed: there is a ${tool.name} besides this one of ${place}.`,
        });
    }
    for (const note of notes) all.notes.push({ ...note, tool: renamed.get(note.tool) ?? note.tool });
    for (const problem of problems) all.problems.push(problem);
  }
  return { ...all, isCatalog: parts.some(({ isCatalog }) => isCatalog) };
}
