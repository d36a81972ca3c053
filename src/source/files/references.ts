// The project files that a piece of code imports or names. It reads the words, since it runs after every key.
import { baseNameOf, foldersAbove, isRelative, pathBeside, resolveImport } from '../../schema/paths.ts';
import { pythonModulePaths } from '../python-imports.ts';

/** The text between any two quotes on a line, so that an apostrophe in a comment hides nothing. */
export const QUOTED = /(?<=["'`])[^"'`\n]{1,300}(?=["'`])/g;
/** What may stand before a path, as in `sqlite:///data/shop.db` or `${__dirname}/rates.json`. */
export const BEFORE_PATH = /^(?:file:|sqlite:\/\/\/|\/project\/|\$?\{[^{}]*\}\/)?/;
/** A word alone is a folder only in such a call: `reply["data"]` names none. */
const TAKES_FOLDER = /\b(?:readdir(?:Sync)?|listdir|scandir|walk|Path|join|resolve)\([^"'`\n]{0,40}.$|\/ .$/;

/** A project's paths, arranged for looking up. */
export class PathIndex {
  readonly #paths: Set<string>;
  readonly #byFolder = new Map<string, string[]>();
  readonly #byBaseName: Map<string, string[]>;

  constructor(paths: string[]) {
    this.#paths = new Set(paths);
    this.#byBaseName = new Map();
    const add = (groups: Map<string, string[]>, key: string, path: string): unknown =>
      groups.get(key)?.push(path) ?? groups.set(key, [path]);
    for (const path of paths) {
      add(this.#byBaseName, baseNameOf(path), path);
      for (const folder of foldersAbove(path)) add(this.#byFolder, folder, path);
    }
  }

  readonly has = (path: string): boolean => this.#paths.has(path);

  under(folder: string): string[] {
    return this.#byFolder.get(folder) ?? [];
  }

  named(baseName: string): string[] {
    return this.#byBaseName.get(baseName) ?? [];
  }
}

/** `from` is the path of the code, and empty for a tool's own source. */
export function referencesIn(code: string, from: string, isPython: boolean, index: PathIndex): string[] {
  const quoted = [...code.matchAll(QUOTED)];
  const words = new Set(quoted.map(([text]) => text));
  // As in `path.join("data", "shop.db")`.
  const inPieces = [...words]
    .flatMap((word) => index.named(word))
    .filter((path) => path.split('/').every((name) => words.has(name)));

  const named = quoted.flatMap(({ 0: text, index: at }) => {
    const imported = !isPython && isRelative(text) && resolveImport(from, text, index.has);
    if (imported) return imported;
    const written = text.replace(BEFORE_PATH, '').replace(/\?.*/, '');
    const paths = [pathBeside('', written), pathBeside(from, written)];
    if (paths.some(index.has)) return paths.filter(index.has);

    // The rest of the path is worked out, as in `data/${name}.csv`.
    const start = written.replace(/(\$?\{|%|\*).*/, '');
    const isFolder = start.includes('/') || TAKES_FOLDER.test(code.slice(Math.max(0, at - 60), at));
    if (!isFolder || start.startsWith('/')) return [];
    return [pathBeside('', start), pathBeside(from, start)]
      .filter((prefix) => !inPieces.some((path) => path.startsWith(`${prefix}/`)))
      .flatMap((prefix) => startingWith(prefix, index));
  });
  const modules = isPython && code.includes('import') ? pythonModulePaths(code, from).filter(index.has) : [];
  return [...new Set([...modules, ...inPieces, ...named])];
}

/** The files of that folder or, if there is none, those whose names start so. */
function startingWith(prefix: string, index: PathIndex): string[] {
  const inFolder = index.under(prefix);
  if (inFolder.length > 0) return inFolder;
  return index.under(foldersAbove(prefix).at(-1) ?? '').filter((path) => path.startsWith(prefix));
}
