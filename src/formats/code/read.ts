import { failure, type Result } from '../../schema/types.ts';
import { limit, noteOn } from '../../source/adapt/notes.ts';
import { NAME_MARK } from '../../source/adapt/types.ts';
import type {
  Adapted,
  AdaptedTool,
  AdaptJob,
  JavaScriptFramework,
  Note,
  Probe,
  PythonFramework,
} from '../../source/adapt/types.ts';
import { pythonImports } from '../../source/python-imports.ts';
import { sourceProblem } from '../../tool/check.ts';
import { fieldsFrom } from '../../tool/definition.ts';
import type { RunError } from '../../tool/types.ts';
import { validName } from '../reading/valid-name.ts';
import type { Format, ReadResult, ReadServices, SourceFile } from '../types.ts';
import { Collector } from './collector.ts';
import { languageOf, nameFromFile } from './language.ts';
import { ownModulesOf } from './own-modules.ts';
import { packagesIn } from './packages.ts';

/** What a format knows of source files in each language. `sign` is what such a file is known by. */
export interface SourceFormat {
  python?: PythonFramework & { sign: RegExp };
  javascript?: JavaScriptFramework & { sign: RegExp };
  /** Its own time limit, if that is known. */
  timeoutMs?: number;
}

export function frameworkFormat(format: SourceFormat): Format {
  return { readSource: (file, services) => readFramework(file, format, services) };
}

/** Gives `undefined` if the file defines no tool of this framework. */
export async function readFramework(
  file: SourceFile,
  format: SourceFormat,
  services: ReadServices,
): Promise<ReadResult | undefined> {
  const language = languageOf(file);
  const { python, javascript, timeoutMs } = format;
  const source = file.text;
  let job: (AdaptJob & { framework: { label: string } }) | undefined;
  if (language === 'python' && python?.sign.test(source)) job = { kind: 'python', source, framework: python };
  else if (language && language !== 'python' && javascript?.sign.test(source))
    job = { kind: 'tool-objects', source, language, framework: javascript };
  if (!job) return undefined;

  const collector = new Collector({ label: job.framework.label, timeoutMs });
  await collect(job, collector, services, nameFromFile(file));
  const { tools, problems } = collector.result;
  return tools.length + problems.length > 0 ? collector.result : undefined;
}

/** Adds the tools of one source to those of the file that it came in. */
export async function collect(
  job: AdaptJob,
  collector: Collector,
  services: ReadServices,
  name: string,
): Promise<void> {
  const isPython = job.kind === 'python' || ('language' in job && job.language === 'python');
  const imports = await ownModulesOf(job.source, isPython, services);
  const adapted = await adaptWithinLimit({ ...job, imports }, services);
  if (!adapted.ok) return collector.refuse('', adapted.error);
  collector.result.problems.push(...adapted.value.problems);
  const packagesFor = packagesIn(job.source);
  for (const { fields, notes, probe } of adapted.value.tools) {
    services.signal?.throwIfAborted();
    const python = fields.language === 'python' ? fields.source : undefined;
    const packages = python ? packagesFor(python) : [];
    const tool = {
      fields: { ...fields, name: fields.name || name, ...(packages.length > 0 && { packages }) },
      notes: [...notes, ...(python ? await notesOnOwnModules(python, services) : [])],
    };
    if (probe) await addDefined(tool, probe, collector, services);
    else collector.add(tool);
  }
}

/** `import helpers` looks like a package, and only the files that came with it show that it is none. */
async function notesOnOwnModules(source: string, { fileBeside }: ReadServices): Promise<Note[]> {
  const own: string[] = [];
  for (const module of pythonImports(source))
    if (await fileBeside?.(`${module.replaceAll('.', '/')}.py`)) own.push(module);
  return noteOn(own, (list) =>
    limit(`Code that needs ${list} fails. A tool is one file, so copy in what it needs from there.`),
  );
}

/** Adds JavaScript that is one tool as it stands. Code that cannot be read comes along, to be fixed here. */
export async function collectScript(
  { fields, notes }: AdaptedTool,
  collector: Collector,
  services: ReadServices,
): Promise<void> {
  const read = await adaptWithinLimit({ kind: 'script', source: fields.source ?? '' }, services);
  const limits = read.ok
    ? read.value.tools.flatMap((tool) => tool.notes)
    : [
        limit(
          `The code cannot run until it is fixed. ${read.error.line ? `Line ${read.error.line}: ` : ''}${read.error.message}`,
        ),
      ];
  collector.add({ fields: { ...fields, language: 'javascript' }, notes: [...notes, ...limits] });
}

export function adaptWithinLimit(
  job: AdaptJob,
  { adaptSource }: ReadServices,
): Promise<Result<Adapted, RunError>> {
  const message = sourceProblem(job.source);
  return message ? Promise.resolve(failure({ kind: 'syntax', message })) : adaptSource(job);
}

/** A tool object's name and schemas are values, so its top level runs in the sandbox to give them. */
async function addDefined(
  { fields, notes }: AdaptedTool,
  probe: Probe,
  collector: Collector,
  services: ReadServices,
): Promise<void> {
  const name = validName(fields.name);
  const { language = 'typescript' } = fields;
  const read = await services.readDefinitions({
    formatVersion: 1,
    name,
    inputSchema: {},
    language,
    source: probe.source,
  });
  if (!read.ok) {
    // What the tool lacks here is the likely cause.
    const lacks = notes.flatMap(({ kind, text }) => (kind === 'limit' ? text : []));
    const message = [read.error.message.replace(/\.?$/, lacks.length > 0 ? '.' : '$&'), ...lacks].join(' ');
    return collector.refuse(name, { message, line: probe.lines[(read.error.line ?? 0) - 1] });
  }

  // The tools that this one calls are defined before it.
  const own = read.value.find((definition) => definition.name === name) ?? read.value.at(-1);
  if (!own) return collector.refuse(name, 'Its definition is not an object that the file spells out.');
  for (const definition of probe.makesSeveral ? read.value : [own]) {
    const unknown = definition.inputSchema
      ? []
      : [limit('Its inputs could not be read. Write them in Zod or JSON Schema, in this code.')];
    const source = fields.source?.replace(NAME_MARK, () => JSON.stringify(definition.name));
    collector.add({
      fields: { ...fields, ...(source && { source }), ...fieldsFrom(definition) },
      notes: [...notes, ...unknown],
    });
  }
}
