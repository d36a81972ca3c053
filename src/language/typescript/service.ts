// TypeScript's language service, for JavaScript and TypeScript.
import babel from 'prettier/plugins/babel';
import estree from 'prettier/plugins/estree';
import { format } from 'prettier/standalone';
import ts from 'typescript';
import { isZod3 } from '../../source/entry-point.ts';
import { fileEntryOf } from '../../tool/entry.ts';
import { languageOfFile } from '../../tool/files.ts';
import type { Tool } from '../../tool/types.ts';
import { Document, HIDDEN } from '../document.ts';
import { LINE_WIDTH, type LanguageService, type Location, type Program } from '../service.ts';
import { sourcesOf } from '../sources.ts';
import { typesOf } from '../tool-types.ts';
import { OWN_SOURCE, importerPath, type Archive, type Code, type Edit, type Questions } from '../types.ts';
import { completionsAt, describeCompletion, hoverAt, signatureAt } from './assistance.ts';
import { INPUTS_FILE, SCHEMA_FILE } from './certainty.ts';
import { inputDeclarations, sharedDeclarations } from './declarations.ts';
import { planOf } from './entry.ts';
import { Host } from './host.ts';
import { LIBRARY_ROOTS, readLibrary, zodPaths } from './library.ts';
import { marksOf } from './marks.ts';
import { PackageTypes, type FindTypes } from './packages.ts';
import { spanOfText } from './syntax.ts';
import { toolDocument } from './tool-document.ts';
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

  async load(code: Code, packages: Archive[], question: keyof Questions): Promise<Program> {
    const { tool, project } = code;
    const service = this.#service;
    const types = typesOf(code, 'javascript');
    const sources = sourcesOf(code);
    const plan = planOf(tool, sources.get(OWN_SOURCE) ?? '');
    const fileNames = fileNamesOf(code);
    const fileNameOf = (path: string): string => fileNames.get(path) ?? `/project/${path}`;
    const documents = new Map(
      Array.from(sources, ([path, source]) => {
        const typed = path === OWN_SOURCE ? { plan, types } : undefined;
        return [
          path,
          fileNames.has(path)
            ? toolDocument(path, fileNameOf(path), source, typed)
            : new Document(path, source),
        ];
      }),
    );
    const byFileName = new Map(
      [...documents.values()].map((document) => [fileNameOf(document.path), document]),
    );

    const own = new Map([
      ...(project?.paths ?? []).map((path) => [`/project/${path}`, ''] as const),
      ...jsonFilesOf(tool),
      ...Array.from(byFileName, ([fileName, { text }]) => [fileName, text] as const),
      [SCHEMA_FILE, sharedDeclarations(types)],
      [INPUTS_FILE, inputDeclarations(types)],
    ]);
    const ofPackages = await this.#packages.filesOf(
      packages,
      Object.keys(tool.lock?.imports ?? {}),
      this.findTypes,
    );
    const held = new Set(packages.map(({ name }) => name));
    const isZod3Tool = !!fileEntryOf(tool) && (tool.packages ?? []).some(isZod3);
    // The inputs come first, so that one named `process` or `module` hides Node's.
    const rootsFor = (paths: string[]): string[] => [
      ...(paths.includes(OWN_SOURCE) ? [INPUTS_FILE] : []),
      SCHEMA_FILE,
      ...LIBRARY_ROOTS,
      ...[...new Set([...paths, ...[...documents.keys()].filter((path) => path.endsWith('.d.ts'))])].map(
        fileNameOf,
      ),
    ];
    this.#host.update(
      [own, ofPackages, this.#library],
      rootsFor(question === 'rename' ? [...documents.keys()] : [code.path]),
      held.has('zod') ? {} : zodPaths(isZod3Tool),
      JSON.stringify([[...own.keys()], packages.map(({ hash }) => hash)]),
    );

    const locate = ({ fileName, textSpan }: ts.DocumentSpan): Location => ({
      document: byFileName.get(fileName) ?? (isAboutInputs(fileName, textSpan) ? 'input' : 'library'),
      ...spanOfText(textSpan),
    });
    const isAboutInputs = (fileName: string, { start }: ts.TextSpan): boolean =>
      fileName === INPUTS_FILE ||
      (fileName === SCHEMA_FILE && start < (own.get(SCHEMA_FILE) ?? '').indexOf('interface $Stores'));
    const favourites = new Set([...types.variables.keys(), 'input', 'env', 'context', 'memory']);

    return {
      documents,
      marks: (document) => {
        const fileName = fileNameOf(document.path);
        // The files of a whole tool share one program.
        const isOneOfMany = document.path !== code.path && document.path !== OWN_SOURCE;
        const files = [...documents.keys()].filter((path) => path !== OWN_SOURCE);
        this.#host.setRoots(rootsFor(isOneOfMany ? files : [document.path]));
        const program = service.getProgram();
        const file = program?.getSourceFile(fileName);
        if (!program || !file) return { marks: [], missingPackages: [] };
        const checker = program.getTypeChecker();
        const { marks, missingPackages } = marksOf({ service, checker, file, tool, packages: held });
        marks.push(...writeMarks(file, types, checker));
        if (document.path === OWN_SOURCE) marks.push(...resultMarks(file, document, plan, types, checker));
        return { marks: document.inSource(marks), missingPackages };
      },
      completions: ({ path, text }, at) => completionsAt(service, fileNameOf(path), text, at, favourites),
      describeCompletion: ({ path }, at, label) => describeCompletion(service, fileNameOf(path), at, label),
      hover: ({ path }, at) => hoverAt(service, fileNameOf(path), at),
      signature: ({ path }, at) => signatureAt(service, fileNameOf(path), at),
      definitions: ({ path }, at) =>
        (service.getDefinitionAtPosition(fileNameOf(path), at) ?? []).map(locate),
      rename: ({ path }, at, name) =>
        renameLocations(service, fileNameOf(path), at).map((place): Location & Edit => ({
          ...locate(place),
          insert: `${place.prefixText ?? ''}${name}${place.suffixText ?? ''}`,
        })),
    };
  }
}

/** Of the tools' own sources, which count as being at the project's root. */
function fileNamesOf({ tool, importers = [] }: Code): Map<string, string> {
  const named = ({ language }: Tool, number: number | ''): string =>
    `/project/${HIDDEN}${number}__.${language === 'typescript' ? 'ts' : 'js'}`;
  return new Map([
    [OWN_SOURCE, named(tool, '')],
    ...importers.map((importer, index) => [importerPath(index), named(importer, index)] as const),
  ]);
}

function jsonFilesOf({ files = {} }: Tool): (readonly [string, string])[] {
  return Object.entries(files).flatMap(([path, content]) =>
    path.endsWith('.json') && typeof content === 'string' ? [[`/project/${path}`, content] as const] : [],
  );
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
