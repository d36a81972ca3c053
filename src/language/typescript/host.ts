// The files that TypeScript's language service sees.
import ts from 'typescript';
import { foldersAbove } from '../../schema/paths.ts';
import { LIBRARY_FOLDER } from './library.ts';

const OPTIONS: ts.CompilerOptions = {
  target: ts.ScriptTarget.ESNext,
  lib: ['lib.es2025.d.ts', 'lib.esnext.array.d.ts'],
  types: [],
  module: ts.ModuleKind.Preserve,
  moduleResolution: ts.ModuleResolutionKind.Bundler,
  moduleDetection: ts.ModuleDetectionKind.Force,
  customConditions: ['node'],
  allowJs: true,
  checkJs: true,
  allowImportingTsExtensions: true,
  resolveJsonModule: true,
  experimentalDecorators: true,
  noEmit: true,
  skipLibCheck: true,
  // Zod's types need these two. An implicit `any` gets no mark, but without the check `[]` could hold nothing.
  strict: false,
  strictNullChecks: true,
  noImplicitAny: true,
};

type Layer = Map<string, string>;

export class Host implements ts.LanguageServiceHost {
  /** An earlier layer hides a later one. */
  #layers: Layer[] = [];
  #roots: string[] = [];
  #options = OPTIONS;
  #listing = '';
  #isListingNew = false;
  readonly #versions = new Map<string, { text: string | undefined; version: number }>();
  readonly #folders = new WeakMap<Layer, Set<string>>();
  #projectVersion = 0;

  /** `listing` changes when a file comes or goes, so that imports are looked up again. */
  update(layers: Layer[], roots: string[], paths: ts.MapLike<string[]>, listing: string): void {
    this.#layers = layers;
    this.#roots = roots;
    if (JSON.stringify(paths) !== JSON.stringify(this.#options.paths)) this.#options = { ...OPTIONS, paths };
    this.#isListingNew = listing !== this.#listing;
    this.#listing = listing;
    this.#projectVersion++;
  }

  setRoots(roots: string[]): void {
    this.#roots = roots;
    this.#projectVersion++;
  }

  readonly hasInvalidatedResolutions = (): boolean => this.#isListingNew;
  readonly getProjectVersion = (): string => String(this.#projectVersion);
  readonly getCompilationSettings = (): ts.CompilerOptions => this.#options;
  readonly getScriptFileNames = (): string[] => this.#roots;
  readonly getCurrentDirectory = (): string => '/project';
  readonly getDefaultLibFileName = (): string => `${LIBRARY_FOLDER}/lib.d.ts`;
  readonly useCaseSensitiveFileNames = (): boolean => true;
  readonly fileExists = (path: string): boolean => this.readFile(path) !== undefined;
  readonly readFile = (path: string): string | undefined =>
    this.#layers.find((layer) => layer.has(path))?.get(path);

  readonly getScriptSnapshot = (path: string): ts.IScriptSnapshot | undefined => {
    const text = this.readFile(path);
    return text === undefined ? undefined : ts.ScriptSnapshot.fromString(text);
  };

  readonly getScriptVersion = (path: string): string => {
    const [text, known] = [this.readFile(path), this.#versions.get(path)];
    if (!known || known.text !== text) this.#versions.set(path, { text, version: this.#projectVersion });
    return String(this.#versions.get(path)?.version);
  };

  readonly directoryExists = (folder: string): boolean =>
    this.#layers.some((layer) => this.#foldersOf(layer).has(folder.replace(/\/$/, '')));

  readonly getDirectories = (folder: string): string[] =>
    childrenOf(
      folder,
      this.#layers.flatMap((layer) => [...this.#foldersOf(layer)]),
    ).map((path) => path.replace(/.*\//, ''));

  readonly readDirectory = (folder: string, endings: readonly string[] = ['']): string[] =>
    childrenOf(
      folder,
      this.#layers.flatMap((layer) => [...layer.keys()]),
    ).filter((path) => endings.some((ending) => path.endsWith(ending)));

  #foldersOf(layer: Layer): Set<string> {
    const folders = this.#folders.get(layer) ?? new Set(['', ...[...layer.keys()].flatMap(foldersAbove)]);
    this.#folders.set(layer, folders);
    return folders;
  }
}

function childrenOf(folder: string, paths: string[]): string[] {
  const prefix = folder.replace(/\/?$/, '/');
  return [...new Set(paths)].filter((path) => path.startsWith(prefix) && !path.includes('/', prefix.length));
}
