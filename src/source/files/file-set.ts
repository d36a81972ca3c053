import { foldersAbove } from '../../schema/paths.ts';
import { fileEntryOf, hasOwnCode, startupOf } from '../../tool/entry.ts';
import { languageOfFile } from '../../tool/files.ts';
import type { Files, Tool } from '../../tool/types.ts';
import { PathIndex, referencesIn } from './references.ts';

type Code = Pick<Tool, 'language' | 'source' | 'entry' | 'startup'>;

/** A project's files at one moment, and which of them each tool uses. */
export class FileSet {
  readonly files: Files;
  readonly index: PathIndex;
  readonly #isEmpty: boolean;
  readonly #references = new Map<string, string[]>();

  constructor(files: Files) {
    const paths = Object.keys(files);
    this.files = files;
    this.index = new PathIndex(paths);
    this.#isEmpty = paths.length === 0;
  }

  /**
   * The files that the code imports or names, and the `attached` ones, with those that they use in turn. Sorted.
   * A file that `mayUse` refuses is left out, and so is what only it uses.
   */
  usedBy(code: Code, attached: string[] = [], mayUse?: (path: string) => boolean): string[] {
    const { language, source = '' } = code;
    if (this.#isEmpty || !hasOwnCode(code) || language === 'instruction') return [];
    const starts = [fileEntryOf(code)?.path, startupOf(code).path].flatMap((path) =>
      path ? [path, ...packagesAbove(path)] : [],
    );
    const wanted = new Set([
      ...referencesIn(source, '', language === 'python', this.index),
      ...[...starts, ...attached].filter(this.index.has),
    ]);
    const used: string[] = [];
    // A set's iterator also visits what is added on the way.
    for (const path of wanted) {
      if (mayUse && !mayUse(path)) continue;
      used.push(path);
      for (const next of this.#referencesOf(path)) wanted.add(next);
    }
    return used.sort();
  }

  /** The tool with these of the files. */
  attach(tool: Tool, paths: string[]): Tool {
    if (paths.length === 0) return tool;
    return { ...tool, files: Object.fromEntries(paths.map((path) => [path, this.files[path] ?? ''])) };
  }

  #referencesOf(path: string): string[] {
    const [language, content] = [languageOfFile(path), this.files[path]];
    if (!language || typeof content !== 'string') return [];
    const found =
      this.#references.get(path) ?? referencesIn(content, path, language === 'python', this.index);
    this.#references.set(path, found);
    return found;
  }
}

/** Python runs these before the module itself. */
function packagesAbove(path: string): string[] {
  return path.endsWith('.py') ? foldersAbove(path).map((folder) => `${folder}/__init__.py`) : [];
}

/**
 * Those of a tool's files that its code neither imports nor names, such as one whose name comes as an argument. Many
 * tools may share a `set` that holds their files, so that each module is read once.
 */
export function unnamedFilesOf(tool: Tool, set = new FileSet(tool.files ?? {})): string[] {
  const { files = {} } = tool;
  const named = new Set(set.usedBy(tool, [], (path) => Object.hasOwn(files, path)));
  return Object.keys(files).filter((path) => !named.has(path));
}
