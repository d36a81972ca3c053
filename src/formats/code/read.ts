// Code becomes files of the project, as it is written, and each of its tools points into one.
import { AROUND_TOOLS } from '../../schema/framework-modules.ts';
import { sameJson } from '../../schema/json.ts';
import { change, limit, noteOn } from '../../source/survey/notes.ts';
import { plainTools } from '../../source/survey/plain.ts';
import type { Note, PlacedTool, Survey } from '../../source/survey/types.ts';
import { sourceProblem } from '../../tool/check.ts';
import { fileEntryOf } from '../../tool/entry.ts';
import { codeOf, languageOfFile, modulesAmong } from '../../tool/files.ts';
import { importsFramework } from '../../tool/frameworks.ts';
import type { Files, Tool } from '../../tool/types.ts';
import { definitionReader } from '../providers/read.ts';
import type { FilePart } from '../reading/join.ts';
import { NO_TOOL, refusal } from '../reading/refusals.ts';
import type { Format, ReadServices } from '../types.ts';
import { Collector } from './collector.ts';
import { findJavaScriptTools, type Marked } from './javascript-tools.ts';
import { languageOf, nameFromFile } from './language.ts';
import { notesOnLimits, reachOf } from './limits.ts';
import { faultyManifests } from './manifests.ts';
import { packagesOf } from './packages.ts';
import { Project } from './project.ts';
import { linesLeftOut, pathOf } from './snippet.ts';

const READ_FROM_TEXT = change(
  'Its inputs were read without running it. Its first run reads them again from the code.',
);

const SAME_NAME = 'Another tool in its file has that name, and only the last was read. Rename one of them.';

/** One file, of a framework or of none. It takes any code, so it comes last in the table. */
export const code: Format = {
  async readSource(file, services) {
    const language = languageOf(file);
    if (!language) return undefined;
    const [path, added] = [pathOf(file, language), linesLeftOut(file.text, language)];
    const text = [...added, file.text].join('\n');
    const [part] = await readCode({ [path]: text }, [path], services, nameFromFile(file));
    if (!part) return refusal(NO_TOOL);
    const notes = part.tools.flatMap(({ name }) =>
      noteOn(added, (list) => change(`Added what the code left out: ${list.replaceAll('\n', '; ')}`)).map(
        (note) => ({ ...note, tool: name }),
      ),
    );
    const shift = text.split('\n').length - file.text.split('\n').length;
    const problems = part.problems.map((problem) =>
      problem.replace(/(?<=\bLine )\d+/, (line) => String(Number(line) - shift)),
    );
    return { ...part, problems, notes: [...notes, ...(part.notes ?? [])] };
  },
};

/** Gives a part for each of `paths` that has a tool or a problem. `name` is for a lone tool whose code gives it none. */
export async function readCode(
  given: Files,
  paths: string[],
  services: ReadServices,
  name?: string,
): Promise<FilePart[]> {
  const project = new Project(given);
  const modules = modulesAmong(project.files);
  const tooLong = modules.flatMap(([place, text]) => {
    const problem = sourceProblem(text);
    return problem ? { ...refusal(problem), place } : [];
  });
  const readable = modules.filter(([path]) => !tooLong.some(({ place }) => place === path));
  const surveyed = await services.surveyCode({ files: Object.fromEntries(readable) });
  if (!surveyed.ok) return [{ ...refusal(surveyed.error.message), place: paths[0] ?? '' }];

  const reader = new CodeReader(project, surveyed.value, services);
  const wanted = surveyed.value.filter(({ path }) => paths.includes(path));
  const parts: FilePart[] = [];
  for (const survey of wanted) parts.push(await reader.readMarked(survey));
  // What a framework's tools import is their own code, and has no further tools.
  const used = new Set(parts.flatMap(({ tools }) => tools.flatMap((tool) => Object.keys(tool.files ?? {}))));
  for (const [index, survey] of wanted.entries()) {
    const isFree =
      parts[index]?.tools.length === 0 && parts[index].problems.length === 0 && !used.has(survey.path);
    if (isFree)
      parts.push(await reader.readPlain(survey, name ?? nameFromFile({ name: survey.path, text: '' })));
  }
  const refused = tooLong.filter(({ place }) => paths.includes(place));
  const faulty = faultyManifests(given).map((place) => ({
    ...refusal('It does not parse, so the tools do not get its versions or settings.'),
    place,
  }));
  return [...parts, ...refused, ...faulty].filter(
    ({ tools, problems }) => tools.length + problems.length > 0,
  );
}

class CodeReader {
  readonly #project: Project;
  readonly #surveys: Survey[];
  readonly #services: ReadServices;
  /** A tool may be listed in several files. */
  readonly #seen = new Set<string>();

  constructor(project: Project, surveys: Survey[], services: ReadServices) {
    this.#project = project;
    this.#surveys = surveys;
    this.#services = services;
  }

  /** The tools that a file gives a framework. */
  async readMarked(survey: Survey): Promise<FilePart> {
    const collector = new Collector({ label: 'its framework', timeoutMs: Infinity });
    if (survey.error) collector.refuse('', survey.error);
    const inPython = (survey.tools ?? []).map((placed): Marked => ({ ...placed, notes: [READ_FROM_TEXT] }));
    const marked = [
      ...inPython,
      ...(await findJavaScriptTools(survey, this.#project, this.#services, collector)),
    ];
    const keyOf = ({ path, fields }: PlacedTool): string => `${path}:${fields.name}`;
    // A run, too, takes the last of a name.
    const byKey = new Map(marked.map((each) => [keyOf(each), each]));
    for (const each of marked)
      if (!isSameTool(each, byKey.get(keyOf(each)) ?? each)) collector.refuse(each.fields.name, SAME_NAME);
    for (const [key, { notes, ...placed }] of byKey) {
      if (this.#seen.has(key)) continue;
      this.#seen.add(key);
      if (placed.entryName === undefined)
        collector.add({
          fields: placed.fields,
          notes: [limit('It has no function, so it is a definition without code.')],
        });
      else
        this.#add(
          this.#project.pointAt(placed.path, placed.entryName, survey.path),
          placed,
          notes,
          collector,
        );
    }
    collector.result.problems.push(...(survey.problems ?? []));
    return { ...collector.result, place: survey.path };
  }

  /** A script is one tool as it stands. Otherwise each function that the file offers is one. */
  async readPlain(survey: Survey, name: string): Promise<FilePart> {
    const { path, literals } = survey;
    const collector = new Collector({ label: 'the file' });
    const definitions = definitionReader(() => true)({
      value: literals.map(({ value }) => value),
      lineOf: ([index]) => literals[Number(index)]?.line ?? 1,
    });
    const defined = literals.length > 0 ? (definitions?.tools ?? []) : [];
    const functions = plainTools(
      survey,
      defined.map((tool) => tool.name),
      name,
    );
    const script = { fields: { name }, path, code: this.#project.files[path] as string };

    for (const placed of functions.length === 0 && survey.isScript ? [script] : functions) {
      const { entryName }: PlacedTool = placed;
      const pointing = this.#project.pointAt(path, entryName ?? '');
      const isAlone =
        entryName === undefined || (functions.length === 1 && standsAlone(pointing, survey, entryName));
      const tool = isAlone ? asSource(pointing, entryName) : pointing;
      const analysis = await this.#services.analyzeTool({ ...tool, name: placed.fields.name });
      if (!analysis.ok) {
        collector.refuse('', analysis.error);
        continue;
      }
      const { inputSchema, description, parsed } = analysis.value;
      const definition = defined.find((each) => each.name === placed.fields.name);
      const fields = definition ?? {
        ...placed.fields,
        inputSchema,
        parsed,
        ...(description && { description }),
      };
      const notes = definition
        ? [change('Its description and inputs are those of the definition in the file.')]
        : [];
      this.#add(tool, { ...placed, fields }, notes, collector);
    }
    const { tools, problems, notes } = collector.result;
    return {
      tools: [
        ...tools,
        ...defined.filter((definition) => !tools.some((tool) => tool.name === definition.name)),
      ],
      problems: [...problems, ...(defined.length > 0 ? (definitions?.problems ?? []) : [])],
      notes,
      place: path,
      isPlainCode: defined.length === 0,
    };
  }

  #add(given: Tool, { fields, path, code }: PlacedTool, notes: Note[], collector: Collector): void {
    const surveys = this.#surveys.filter(
      (each) => each.path === path || Object.hasOwn(given.files ?? {}, each.path),
    );
    // A server's lifespan runs around each call.
    const lifespans = codeOf(given).match(/(?<=\blifespan ?= ?)\w+/g) ?? [];
    const reach = reachOf([code, ...lifespans].join('\n'), surveys);
    const { packages, notes: onPackages } = packagesOf(given, this.#project.files, reach, surveys);
    const tool = { ...given, ...fields, ...(packages.length > 0 && { packages }) };
    collector.add({
      fields: { ...tool, variables: surveys.flatMap(({ variables = [] }) => variables) },
      notes: [
        ...notes,
        ...noteOn(tool.startup ? [tool.startup] : [], (file) => change(`Each run starts at ${file}.`)),
        ...noteOn(
          this.#project.rewritten.filter((each) => Object.hasOwn(tool.files ?? {}, each)),
          (list) => change(`The paths of tsconfig.json became relative imports in ${list}.`),
        ),
        ...onPackages,
        ...notesOnLimits(tool, reach, surveys),
      ],
    });
  }
}

/** One tool may be found twice, as a class and as its instance. Its function then ends the code of one of them. */
function isSameTool(one: PlacedTool, other: PlacedTool): boolean {
  const lastLine = ({ code }: PlacedTool): string => code.trimEnd().split('\n').at(-1) ?? '';
  return (
    sameJson(one.fields, other.fields) &&
    (one.code.includes(lastLine(other)) || other.code.includes(lastLine(one)))
  );
}

/** The calling rules would do with it just what they do with the file. */
function standsAlone({ files = {} }: Tool, { path, declarations }: Survey, entryName: string): boolean {
  const isPython = languageOfFile(path) === 'python';
  const around = AROUND_TOOLS[isPython ? 'python' : 'javascript'];
  return (
    Object.keys(files).length === 1 &&
    !importsFramework(files[path] as string, isPython) &&
    !declarations.some(
      ({ imported }) => imported && (around.test(imported.module) || /^(\.|aiohttp)/.test(imported.module)),
    ) &&
    !declarations.some((each) => each.name === entryName && each.function?.isUsedAtTopLevel)
  );
}

/** The same tool, with its file as its own source. */
function asSource(pointing: Tool, entry: string | undefined): Tool {
  const { path = '' } = fileEntryOf(pointing) ?? {};
  const { files: { [path]: source, ...files } = {}, entry: _entry, ...tool } = pointing;
  return {
    ...tool,
    source: source as string,
    ...(entry && { entry }),
    ...(Object.keys(files).length > 0 && { files }),
  };
}
