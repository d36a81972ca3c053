// Gathers the tools of one Python export, each as a module beside the project's files.
import { pythonImports } from '../../../source/python-imports.ts';
import { fileEntryOf, type FileEntry } from '../../../tool/entry.ts';
import { codeOf } from '../../../tool/files.ts';
import { usesFramework } from '../../../tool/frameworks.ts';
import { freeName } from '../../../tool/name.ts';
import type { Files, Tool } from '../../../tool/types.ts';
import type { ExportNote, Reporter } from '../../writable.ts';
import { LeftOut } from '../choose.ts';
import { addFiles } from '../zip-export.ts';
import type { Calling } from './calling.ts';
import { fileModule } from './emit/file-module.ts';
import { sourceModule } from './emit/source-module.ts';
import type { ExportedTool } from './exported-tool.ts';
import type { Framework } from './frameworks/types.ts';
import { CONVERSIONS_MODULE, HELPERS_MODULE, JSON_MODULE, PACKAGE, STATE_MODULE } from './layout.ts';
import { reportLosses } from './losses.ts';
import { mainFiles } from './main-module.ts';
import { packageFiles, refuseConflicts } from './package-files.ts';
import { projectFilesOf, type ModuleCache, type ProjectFiles } from './project-files.ts';
import { identifierFor } from './syntax.ts';
import { findTool } from './whole/library-tool.ts';
import { refuseOtherFramework, reportWhole } from './whole/origin.ts';
import { areOneServer, findServer, launcher } from './whole/server.ts';

export class PythonProject {
  readonly tools: ExportedTool[] = [];
  /** About files and servers, which many tools may share. Each is there once. */
  readonly notes: ExportNote[] = [];
  readonly #framework: Framework;
  readonly #files: Files = {};
  readonly #modules: ModuleCache = new Map();
  /** The module of each thing that came whole, which several tools may share. */
  readonly #wholeModules = new Map<string, string>();

  /** All the tools are those of one FastMCP program, which leaves with its own start-up. */
  readonly #isOneServer: boolean;

  constructor(framework: Framework, given: Tool[]) {
    this.#framework = framework;
    this.#isOneServer = framework.id === 'fastmcp' && areOneServer(given);
  }

  /** Throws `LeftOut`, and then nothing has changed. */
  add(tool: Tool, report: Reporter): void {
    const inBrowser = pythonImports(codeOf(tool)).find((module) => /^(js|pyodide\w*)(\.|$)/.test(module));
    if (inBrowser) throw new LeftOut(`It imports ${inBrowser}, which only a browser has.`);
    if (/\\ud[89a-f]/.test(JSON.stringify([tool.inputSchema, tool.description]).replaceAll('\\\\', '')))
      throw new LeftOut(
        'Its schema or its description holds half of a surrogate pair, which pydantic cannot take.',
      );
    refuseConflicts(
      tool,
      this.tools.map((each) => each.tool),
    );

    const shared: ExportNote[] = [];
    const reportOnce: Reporter = (kind, text) => shared.push({ kind, text });
    const project = projectFilesOf(tool, this.#isOneServer ? {} : this.#framework, this.#modules, reportOnce);
    const entry = fileEntryOf(tool);
    const { exported, code } =
      entry && usesFramework(tool)
        ? this.#whole(tool, entry, project, reportOnce)
        : this.#function(tool, entry, project, report);
    this.#framework.review?.(tool, report);
    addFiles(this.#files, { ...project.files, ...(code && { [`${PACKAGE}/${exported.module}.py`]: code }) });
    this.tools.push(exported);
    this.notes.push(...shared.filter(({ text }) => !this.notes.some((note) => note.text === text)));
  }

  #function(
    tool: Tool,
    entry: FileEntry | undefined,
    project: ProjectFiles,
    report: Reporter,
  ): { exported: ExportedTool; code: string } {
    const { code, ...module } = entry
      ? fileModule(tool, { ...entry, path: project.pathOf(entry.path) }, project.usesState, report)
      : sourceModule(tool, project.usesState, report);
    reportLosses(tool, this.#framework, report);
    return { exported: { kind: 'function', tool, module: this.#moduleFor(tool.name), ...module }, code };
  }

  #whole(
    tool: Tool,
    entry: FileEntry,
    { pathOf }: ProjectFiles,
    report: Reporter,
  ): { exported: ExportedTool; code: string } {
    const framework = this.#framework;
    const { decorator, hidesErrors } = framework;
    refuseOtherFramework(tool, framework);
    reportWhole(tool, entry, framework, report);
    const { code, key, ...found } = decorator
      ? findTool(tool, entry, pathOf(entry.path), decorator, report)
      : findServer(tool, pathOf, this.#isOneServer, report);
    const module =
      this.#wholeModules.get(key) ?? this.#moduleFor(decorator ? tool.name : key.replace(/\.py$/, ''));
    this.#wholeModules.set(key, module);
    return {
      exported: {
        kind: 'whole',
        tool,
        module,
        hidesErrors,
        ...found,
        ...(!decorator && { servedAs: entry.name }),
      },
      code,
    };
  }

  /** In lower case, since two names that differ only in case are one file on some systems. */
  #moduleFor(name: string): string {
    const isTaken = (module: string): boolean =>
      // A module becomes a variable of the package, where `KEEP_INTEGERS` calls `int`.
      module === 'int' ||
      [HELPERS_MODULE, STATE_MODULE, JSON_MODULE, CONVERSIONS_MODULE].includes(`${PACKAGE}.${module}`) ||
      Object.hasOwn(this.#files, `${PACKAGE}/${module}.py`);
    return freeName(identifierFor(name.toLowerCase(), 'tool'), isTaken);
  }

  /** All the code. */
  files(calling: Calling): Files {
    const { main, depth = 0 } = this.#framework;
    const files = { ...this.#files, ...packageFiles(this.tools, calling.usesState, depth) };
    const [first] = this.tools;
    if (!this.#isOneServer || !first) return { ...files, ...mainFiles(this.#framework, this.tools, calling) };

    const needsPackage = !Object.hasOwn(files, main) || this.tools.some(({ tool }) => tool.tests?.length);
    const needed = Object.entries(files).filter(([path]) => needsPackage || !path.startsWith(`${PACKAGE}/`));
    return { [main]: launcher(first.tool), ...Object.fromEntries(needed) };
  }
}
