// One version of the code, as the files that TypeScript sees.
import type { Tool } from '../../tool/types.ts';
import { Document, HIDDEN } from '../document.ts';
import { isCompleting } from '../service.ts';
import { sourcesOf } from '../sources.ts';
import { typesOf, type ToolTypes } from '../tool-types.ts';
import { OWN_SOURCE, importerPath, type Code, type Questions } from '../types.ts';
import { INPUTS_FILE, SCHEMA_FILE, inputDeclarations, sharedDeclarations } from './declarations.ts';
import { NO_ENTRY, planOf, type Plan } from './entry.ts';
import { LIBRARY_ROOTS } from './library.ts';
import { toolDocument } from './tool-document.ts';

export class Project {
  readonly types: ToolTypes;
  readonly plan: Plan;
  /** By path. */
  readonly documents = new Map<string, Document>();
  /** By file name, like `files`. */
  readonly byFileName = new Map<string, Document>();
  readonly files: Map<string, string>;
  /** Tools' own sources count as being at the project's root. */
  readonly #namesOfSources: Map<string, string>;

  constructor(code: Code, question: keyof Questions) {
    const { tool, project, importers = [] } = code;
    const sources = sourcesOf(code);
    this.types = typesOf(code, 'javascript');
    const own = sources.get(OWN_SOURCE);
    this.plan = own === undefined ? NO_ENTRY : planOf(tool, own);
    this.#namesOfSources = new Map([
      [OWN_SOURCE, nameOfSource(tool, '')],
      ...importers.map((importer, index) => [importerPath(index), nameOfSource(importer, index)] as const),
    ]);
    const typed = { plan: this.plan, types: this.types, offersResult: isCompleting(question) };

    for (const [path, source] of sources) {
      const fileName = this.fileNameOf(path);
      const document = this.#namesOfSources.has(path)
        ? toolDocument(path, fileName, source, path === OWN_SOURCE ? typed : undefined)
        : new Document(path, source);
      this.documents.set(path, document);
      this.byFileName.set(fileName, document);
    }
    const json = Object.entries(tool.files ?? {}).flatMap(([path, content]) =>
      path.endsWith('.json') && typeof content === 'string'
        ? [[this.fileNameOf(path), content] as const]
        : [],
    );
    this.files = new Map([
      ...(project?.paths ?? []).map((path) => [this.fileNameOf(path), ''] as const),
      ...json,
      ...Array.from(this.byFileName, ([fileName, { text }]) => [fileName, text] as const),
      [SCHEMA_FILE, sharedDeclarations(this.types)],
      [INPUTS_FILE, inputDeclarations(this.types)],
    ]);
  }

  fileNameOf(path: string): string {
    return this.#namesOfSources.get(path) ?? `/project/${path}`;
  }

  /** The files that a program about these paths starts from. */
  rootsFor(paths: string[]): string[] {
    const declarations = [...this.documents.keys()].filter((path) => path.endsWith('.d.ts'));
    return [
      // First, so that an input named `process` or `module` hides Node's.
      ...(paths.includes(OWN_SOURCE) ? [INPUTS_FILE] : []),
      SCHEMA_FILE,
      ...LIBRARY_ROOTS,
      ...Array.from(new Set([...paths, ...declarations]), (path) => this.fileNameOf(path)),
    ];
  }

  /** The place is in what the schemas declare, and not in `env`, `memory` or a library. */
  isFromSchema(fileName: string, offset: number): boolean {
    const end = this.files.get(SCHEMA_FILE)?.indexOf('interface $Stores') ?? 0;
    return fileName === INPUTS_FILE || (fileName === SCHEMA_FILE && offset < end);
  }
}

function nameOfSource({ language }: Tool, number: number | ''): string {
  return `/project/${HIDDEN}${number}__.${language === 'typescript' ? 'ts' : 'js'}`;
}
