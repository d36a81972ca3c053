import { READ_SERVICES } from '../../app/lazy.ts';
import { fetchFile, fileAddress } from '../../formats/reading/address.ts';
import { textOfFile } from '../../formats/reading/beside.ts';
import { readSeveral, readTools } from '../../formats/reading/files.ts';
import { refusal } from '../../formats/reading/refusals.ts';
import type { ProjectParts, ReadResult, ReadServices } from '../../formats/types.ts';
import { isCompanion, modulesToFetch, topOf } from '../../source/python-packages.ts';
import { change, noteOn } from '../../source/survey/notes.ts';
import type { Note } from '../../source/survey/types.ts';
import type { Provenance } from '../../storage/records.ts';
import type { OnClash } from '../../storage/tool-store.ts';
import type { Tool } from '../../tool/types.ts';

export interface Candidate {
  /** Its place in the import. */
  id: number;
  tool: Tool;
  provenance: Provenance;
  notes: Note[];
  isChecked: boolean;
  /** Where its name is taken already: by a stored tool, or by an earlier one of this import. */
  clash: 'library' | 'import' | undefined;
  onClash: OnClash;
}

export type ImportSource = { files: File[] } | { text: string } | { address: string };

export interface FoundTools {
  candidates: Candidate[];
  problems: string[];
  /** Files of a zip that hold no tool. */
  skipped: string[];
  /** What came beside the tools. Of several projects, the later one's files count. */
  project?: ProjectParts;
}

/** Of an API with more operations than this, none is checked at first. */
const FEW_OPERATIONS = 10;

const HELPER = change('It was left unchecked: no framework marks it as a tool, so it may be a helper.');

type Reading = ReadResult & { provenance: Provenance };

export async function findTools(
  source: ImportSource,
  isStored: (name: string) => boolean,
  signal: AbortSignal,
): Promise<FoundTools> {
  const readings = await read(source, { ...READ_SERVICES, signal });
  const names = new Set<string>();
  const candidates = readings.flatMap(({ tools, notes = [], helpers = [], isCatalog, provenance }) => {
    const notesByTool = Map.groupBy(notes, ({ tool }) => tool);
    const mayBeHelpers = new Set(helpers);
    return tools.map((tool): Omit<Candidate, 'id'> => {
      const clash = names.has(tool.name) ? 'import' : isStored(tool.name) ? 'library' : undefined;
      names.add(tool.name);
      const isChecked = !mayBeHelpers.has(tool.name) && (!isCatalog || tools.length <= FEW_OPERATIONS);
      return {
        tool,
        provenance,
        notes: [
          ...(mayBeHelpers.has(tool.name) ? [HELPER] : []),
          ...(notesByTool.get(tool.name) ?? []),
          ...notesOnPackages(tool),
          ...noteOn(Object.keys(tool.files ?? {}), (list) => change(`It brings ${list}.`)),
        ],
        clash,
        onClash: 'keep-both',
        isChecked,
      };
    });
  });
  return {
    candidates: candidates.map((candidate, id) => ({ ...candidate, id })),
    problems: readings.flatMap(({ problems, provenance }) =>
      problems.map((problem) => (provenance.kind === 'file' ? `${provenance.name}: ${problem}` : problem)),
    ),
    skipped: readings.flatMap(({ skipped = [] }) => skipped),
    project: readings.map(({ project }) => project).reduce(joinProjects, undefined),
  };
}

function joinProjects(
  first: ProjectParts | undefined,
  second: ProjectParts | undefined,
): ProjectParts | undefined {
  if (!first || !second) return first ?? second;
  return {
    ...first,
    files: { ...first.files, ...second.files },
    documents: { ...first.documents, ...second.documents },
  };
}

function notesOnPackages(tool: Tool): Note[] {
  return noteOn(
    tool.language === 'python'
      ? modulesToFetch(tool)
          .map(topOf)
          .filter((name) => !isCompanion(name))
      : [],
    (list) =>
      change(`It needs packages for ${list}. If one of these is a file of your own, add it under Files.`),
  );
}

async function read(source: ImportSource, services: ReadServices): Promise<Reading[]> {
  if ('address' in source) return [await readAddress(source.address, services)];
  if ('text' in source)
    return [{ ...(await readTools(new Blob([source.text]), services)), provenance: { kind: 'paste' } }];

  const parts = await readSeveral(source.files, services);
  return parts.map(({ place, ...result }) => ({ ...result, provenance: { kind: 'file', name: place } }));
}

async function readAddress(typed: string, services: ReadServices): Promise<Reading> {
  const failure = (problem: string): Reading => ({ ...refusal(problem), provenance: { kind: 'paste' } });
  const url = fileAddress(typed);
  if (!url.ok) return failure(url.error);
  const file = await fetchFile(url.value, services.signal);
  if (!file.ok) return failure(file.error);

  // A TypingMind plugin has its code beside it. Nothing else is fetched unasked.
  const fileBeside = async (name: string): Promise<string | undefined> => {
    if (!url.value.pathname.endsWith('/plugin.json')) return undefined;
    const other = await fetchFile(new URL(name, url.value), services.signal);
    return other.ok ? textOfFile(other.value) : undefined;
  };
  const result = await readTools(file.value, { ...services, fileBeside, address: url.value.href });
  return { ...result, provenance: { kind: 'file', name: file.value.name } };
}
