// TypeScript's language service, for JavaScript and TypeScript.
import babel from 'prettier/plugins/babel';
import estree from 'prettier/plugins/estree';
import { format } from 'prettier/standalone';
import ts from 'typescript';
import { isZod3 } from '../../source/entry-point.ts';
import { fileEntryOf } from '../../tool/entry.ts';
import { languageOfFile } from '../../tool/files.ts';
import type { Tool } from '../../tool/types.ts';
import type { Document } from '../document.ts';
import { LINE_WIDTH, type LanguageService, type Location, type Program } from '../service.ts';
import { OWN_SOURCE, type Archive, type Code, type Findings, type Questions } from '../types.ts';
import { completionsAt, describeCompletion, hoverAt, signatureAt } from './assistance.ts';
import { entryNameOf } from './entry.ts';
import { Host } from './host.ts';
import { readLibrary, zodPaths } from './library.ts';
import { marksOf } from './marks.ts';
import { PackageTypes, type FindTypes } from './packages.ts';
import { Project } from './project.ts';
import { spanOfText } from './syntax.ts';
import { resultMarks, writeMarks } from './values.ts';

export class TypeScriptService implements LanguageService {
  /** Asks the page, which it can do only during a question. */
  findTypes: FindTypes = () => Promise.resolve([]);
  readonly #host = new Host();
  readonly #service = ts.createLanguageService(this.#host);
  readonly #library = readLibrary();
  readonly #packages = new PackageTypes();

  async format(source: string, { tool, path }: Code): Promise<string> {
    const language = path === OWN_SOURCE ? tool.language : languageOfFile(path);
    const parser = language === 'typescript' ? 'babel-ts' : 'babel';
    const count = (quote: string): number => source.split(quote).length;
    // With no settings to go by, the code keeps the quotes that it has most of.
    const singleQuote = count("'") >= count('"');
    return format(source, {
      parser,
      plugins: [babel, estree],
      printWidth: LINE_WIDTH,
      singleQuote,
      filepath: `tool.${parser === 'babel' ? 'js' : 'ts'}`,
    });
  }

  entryOf(tool: Tool): string | undefined {
    return entryNameOf(tool);
  }

  async load(code: Code, packages: Archive[], question: keyof Questions): Promise<Program> {
    const { tool } = code;
    const service = this.#service;
    const project = new Project(code, question);
    const imported = Object.keys(tool.lock?.imports ?? {});
    const held = new Set(packages.map(({ name }) => name));
    const isZod3Tool = !!fileEntryOf(tool) && (tool.packages ?? []).some(isZod3);
    this.#host.update(
      [project.files, await this.#packages.filesOf(packages, imported, this.findTypes), this.#library],
      project.rootsFor(question === 'rename' ? [...project.documents.keys()] : [code.path]),
      held.has('zod') ? {} : zodPaths(isZod3Tool),
      JSON.stringify([[...project.files.keys()], this.#packages.version]),
    );

    const nameOf = ({ path }: Document): string => project.fileNameOf(path);
    const locate = ({ fileName, textSpan }: ts.DocumentSpan): Location => ({
      document:
        project.byFileName.get(fileName) ??
        (project.isFromSchema(fileName, textSpan.start) ? 'input' : 'library'),
      ...spanOfText(textSpan),
    });
    const favourites = new Set([...project.types.variables.keys(), 'input', 'env', 'context', 'memory']);
    return {
      documents: project.documents,
      marks: (document) => this.#marks(project, document, code, held),
      completions: (document, at) => completionsAt(service, nameOf(document), document.text, at, favourites),
      describeCompletion: (document, at, label) => describeCompletion(service, nameOf(document), at, label),
      hover: (document, at) => hoverAt(service, nameOf(document), at),
      signature: (document, at) => signatureAt(service, nameOf(document), at),
      definitions: (document, at) =>
        (service.getDefinitionAtPosition(nameOf(document), at) ?? []).map(locate),
      rename: (document, at, name) =>
        renameLocations(service, nameOf(document), at).map((place) => ({
          ...locate(place),
          insert: `${place.prefixText ?? ''}${name}${place.suffixText ?? ''}`,
        })),
    };
  }

  #marks(project: Project, document: Document, { tool, path }: Code, packages: Set<string>): Findings {
    const { documents, types, plan } = project;
    const service = this.#service;
    // The files of a whole tool share one program.
    const isOneOfMany = document.path !== path && document.path !== OWN_SOURCE;
    const files = [...documents.keys()].filter((each) => each !== OWN_SOURCE);
    this.#host.setRoots(project.rootsFor(isOneOfMany ? files : [document.path]));
    const program = service.getProgram();
    const file = program?.getSourceFile(project.fileNameOf(document.path));
    if (!program || !file) return { marks: [], missingPackages: [] };

    const checker = program.getTypeChecker();
    const { marks, missingPackages } = marksOf({ service, checker, file, tool, packages });
    marks.push(...writeMarks(file, types, checker));
    if (document.path === OWN_SOURCE) marks.push(...resultMarks(file, document, plan, types, checker));
    return { marks: document.inSource(marks), missingPackages };
  }
}

/** From an import, TypeScript would only add an alias. The name is changed where it is made, if that reaches here. */
function renameLocations(
  service: ts.LanguageService,
  fileName: string,
  at: number,
): readonly ts.RenameLocation[] {
  const from = (file: string, offset: number): readonly ts.RenameLocation[] =>
    service.findRenameLocations(file, offset, false, false, { providePrefixAndSuffixTextForRename: true }) ??
    [];
  const [definition] = service.getDefinitionAtPosition(fileName, at) ?? [];
  const everywhere = definition ? from(definition.fileName, definition.textSpan.start) : [];
  const isHere = ({ fileName: each, textSpan: { start, length } }: ts.RenameLocation): boolean =>
    each === fileName && start <= at && at <= start + length;
  return everywhere.some(isHere) ? everywhere : from(fileName, at);
}
