// The name and the schemas of a JavaScript tool are values, so its program starts in the sandbox to give them.
import { limit, noteOn } from '../../source/survey/notes.ts';
import { wordsOf } from '../../source/survey/plain.ts';
import type { Note, PlacedTool, Survey } from '../../source/survey/types.ts';
import { fieldsFrom } from '../../tool/definition.ts';
import { usesFramework } from '../../tool/frameworks.ts';
import type { Definition } from '../../tool/program.ts';
import type { ReadServices } from '../types.ts';
import type { Collector } from './collector.ts';
import { manifestOf } from './manifests.ts';
import type { Project } from './project.ts';

export type Marked = PlacedTool & { notes: Note[] };

/** The tools that are made in this file. `collector` hears of those that cannot be read. */
export async function findJavaScriptTools(
  { path, makers = [] }: Survey,
  project: Project,
  services: ReadServices,
  collector: Collector,
): Promise<Marked[]> {
  const probe = makers.length > 0 ? project.pointAt(path, '', path) : undefined;
  if (!probe || !usesFramework(probe)) return [];
  services.signal?.throwIfAborted();
  const hasZod3 = /"zod":"[~^]?3\./.test(JSON.stringify(manifestOf(project.files, 'package.json')));
  const read = await services.previewDefinitions({ ...probe, packages: hasZod3 ? ['zod@^3'] : [] });
  if (!read.ok) {
    const { message, line, file = path } = read.error;
    collector.refuse('', file === path ? { message, line } : `${file}, line ${line}: ${message}`);
    return [];
  }

  const lines = (project.files[path] as string).split('\n');
  function codeAt(line: number): string {
    const around = makers.filter(({ firstLine, lastLine }) => firstLine <= line && line <= lastLine);
    // One handler lists a server's tools, and another holds their code.
    const own = around[0]?.isHandler ? makers.filter(({ isHandler }) => isHandler) : around.slice(0, 1);
    return own.flatMap(({ firstLine, lastLine }) => lines.slice(firstLine - 1, lastLine)).join('\n');
  }

  return read.value.flatMap((definition): Marked | [] => {
    const { name, problem, places = [], hasCode, timeoutMs } = definition;
    const place = places.find(({ file }) => file === path);
    if (!place || name === undefined || homeOf(definition, project) !== path) return [];
    if (problem) return (collector.refuse(name, { message: problem, line: place.line }), []);
    const code = codeAt(place.line);
    return {
      fields: { ...fieldsFrom(definition), name, ...(timeoutMs && { limits: { timeoutMs } }) },
      path,
      ...(hasCode && { entryName: name }),
      code,
      notes: notesOn(definition, code),
    };
  });
}

/** A project may make all its tools through one helper, so the file that spells out the name comes first. */
function homeOf({ name = '', places = [] }: Definition, { files }: Project): string | undefined {
  const spells = (file: string): boolean =>
    ['"', "'"].some((quote) => (files[file] as string).includes(quote + name + quote));
  return (places.find(({ file }) => spells(file)) ?? places[0])?.file;
}

function notesOn({ placeholders = [] }: Definition, code: string): Note[] {
  const words = new Set(wordsOf(code));
  return noteOn(
    placeholders.flatMap(wordsOf).filter((word) => words.has(word)),
    (list) =>
      limit(`Code that uses ${list} fails: nothing in these files calls the function that is given that.`),
  );
}
