// The project files that a piece of code imports or names. It reads the words, since it runs after every key.
import { baseNameOf, foldersAbove, isRelative, pathBeside, resolveImport } from '../../schema/paths.ts';
import { languageOfFile } from '../../tool/files.ts';
import { pythonModulePaths } from '../python-imports.ts';

/** The text between any two quotes on a line, so that an apostrophe in a comment hides nothing. */
export const QUOTED = /(?<=["'`])[^"'`\n]{1,300}(?=["'`])/g;
/** What may stand before a path, as in `sqlite:///data/shop.db` or `${__dirname}/rates.json`, but not `${BASE_URL}/`. */
export const BEFORE_PATH =
  /^(?:file:|sqlite:\/\/\/|\/project\/|\$?\{[^{}]*(?:(?<![a-z])dir|Dir|DIR|cwd|__file__|\.parent|[Ff]older|FOLDER|here|HERE)[^{}]*\}\/)?/;
/** Only in such a call is text with no file ending a path: `reply["data"]` and `get("data/1")` are none. */
const TAKES_PATH =
  /\b(?:(?:read(?:dir|File)|exists|stat)(?:Sync)?|listdir|scandir|walk|r?glob|open|connect|Path|join|resolve|path\.(?:insert|append))\([^"'`\n]{0,40}.$|\/ f?.$/;
/** Or as a variable's value, in code that works with files. */
const IS_ASSIGNED = /[^=!<>]= *.$/;
const USES_FILES = /\b(?:fs|pathlib|glob|os\.(?:path|listdir|scandir|walk)|open)\b/;
const LISTS_ROOT =
  /\b(?:readdir(?:Sync)?|listdir|scandir|walk)\(\s*(?:(["'`])\.\/?\1|\)|process\.cwd\(\)|os\.getcwd\(\))|Path(?:\((?:["']\.["'])?\)|\.cwd\(\))\.iterdir/;
/** What stands between the pieces of `Path("data") / "shop.db"`. */
const BETWEEN_PIECES = /["']\)? *\/ *["']/g;
const WITH_APOSTROPHE = /(?<=")[^"'\n]{0,200}'[^"\n]{0,200}(?=")/g;
/** As much of the code before a string as these look at. */
const CALL_LENGTH = 60;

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

  get all(): string[] {
    return [...this.#paths];
  }

  under(folder: string): string[] {
    return this.#byFolder.get(folder) ?? [];
  }

  named(baseName: string): string[] {
    return this.#byBaseName.get(baseName) ?? [];
  }
}

/** Tells whether the string at a place in this code is used as a path. */
export function pathTester(code: string): (at: number) => boolean {
  const usesFiles = USES_FILES.test(code);
  return (at) => {
    const before = code.slice(Math.max(0, at - CALL_LENGTH), at);
    return TAKES_PATH.test(before) || (usesFiles && IS_ASSIGNED.test(before));
  };
}

/** A plain word is a file's name only where a path is expected. */
export function mayNameFile(text: string, isPath: () => boolean): boolean {
  return /[./]/.test(text) || isPath();
}

/** `from` is the path of the code, and empty for a tool's own source. */
export function referencesIn(source: string, from: string, isPython: boolean, index: PathIndex): string[] {
  const code = isPython ? source.replace(BETWEEN_PIECES, '/') : source;
  const isPathAt = pathTester(code);
  const quoted = [...code.matchAll(QUOTED)];
  const words = new Set(quoted.map(([text]) => text));
  // As in `path.join("data", "shop.db")`.
  const inPieces = [...words]
    .flatMap((word) => index.named(word))
    .filter((path) => path.includes('/') && path.split('/').every((name) => words.has(name)));
  /** A folder's modules in the other language are of no use to it. */
  const isOfUse = (path: string): boolean => !(isPython ? /\.[cm]?[jt]s$/ : /\.py$/).test(path);
  const isData = (path: string): boolean => !languageOfFile(path);

  const named = quoted.flatMap(({ 0: text, index: at }) => {
    const imported = !isPython && isRelative(text) && resolveImport(from, text, index.has);
    if (imported) return imported;
    const isPath = (): boolean => isPathAt(at);
    const written = text.replace(BEFORE_PATH, '').replace(/\?.*/, '');
    const paths = [pathBeside('', written), pathBeside(from, written)].filter(index.has);
    if (paths.length > 0) return mayNameFile(text, isPath) ? paths : [];

    const [, isDeep, ending] = /^(\*\*\/)?\*(\.\w+)$/.exec(written) ?? [];
    if (ending === undefined) return filesUnder(written, from, isPath, index, inPieces).filter(isOfUse);
    const isRecursive = isDeep !== undefined || code.slice(0, at - 1).endsWith('rglob(');
    const matches = (path: string): boolean => path.endsWith(ending) && (isRecursive || !path.includes('/'));
    return isPath() ? index.all.filter(matches).filter(isData) : [];
  });
  const oddlyNamed = (code.match(WITH_APOSTROPHE) ?? [])
    .map((text) => pathBeside('', text))
    .filter(index.has);
  const listed = LISTS_ROOT.test(code) ? index.all.filter(isData) : [];
  const modules = isPython && code.includes('import') ? pythonModulePaths(code, from).filter(index.has) : [];
  return [...new Set([...modules, ...inPieces, ...named, ...oddlyNamed, ...listed])];
}

/** For a folder, or a path whose rest is worked out, as in `data/${name}.csv`. */
export function filesUnder(
  written: string,
  from: string,
  isPath: () => boolean,
  index: PathIndex,
  inPieces: string[] = [],
): string[] {
  const start = written.replace(/(\$?\{|%|\*).*/, '');
  if (start.startsWith('/')) return [];
  const [ending = ''] = /\.\w+$/.exec(written.slice(start.length)) ?? [];
  // TypeScript imports `a.ts` as `a.js`.
  const fits = (path: string): boolean => path.endsWith(ending) || (ending === '.js' && path.endsWith('.ts'));
  const found = [pathBeside('', start), pathBeside(from, start)]
    .filter((prefix) => !inPieces.some((path) => path.startsWith(`${prefix}/`)))
    .flatMap((prefix) => startingWith(prefix, index))
    .filter(fits);
  const looksLikePath = start.includes('/') && (ending !== '' || isRelative(start) || written === start);
  return found.length > 0 && (looksLikePath || isPath()) ? found : [];
}

/** The files of that folder or, if there is none, those whose names start so. */
function startingWith(prefix: string, index: PathIndex): string[] {
  const inFolder = index.under(prefix);
  if (inFolder.length > 0) return inFolder;
  return index.under(foldersAbove(prefix).at(-1) ?? '').filter((path) => path.startsWith(prefix));
}
