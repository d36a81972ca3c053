// One project's code and data: which file starts a tool, and which files the tool needs.
import { asObject, asText } from '../../schema/json.ts';
import { MB } from '../../schema/limits.ts';
import { baseNameOf } from '../../schema/paths.ts';
import { FileSet } from '../../source/files/file-set.ts';
import { codeOf, languageOfFile, modulesAmong, sizeOfFile } from '../../tool/files.ts';
import { startsServerOrAgent } from '../../tool/frameworks.ts';
import type { Files, Tool } from '../../tool/types.ts';
import { manifestOf } from './manifests.ts';
import { resolveAliases } from './path-aliases.ts';

/** No tool is looked for in these, and none gets them unless its code names them. */
export const NOT_FOR_TOOLS =
  /(^|\/)(\.[^/]+(\/.*)?|(tests?|__tests__|e2e|docs)\/.*|(readme|licen[cs]e|changelog|contributing|security|dockerfile|makefile|claude|agents)(\.(md|txt|rst))?|package(-lock)?\.json|[jt]sconfig[\w.]*\.json|pnpm-\w+\.yaml|(docker-)?compose\.ya?ml|pyproject\.toml|requirements[\w-]*\.txt|setup\.py|conftest\.py|test_\w+\.py|\w+_test\.py|[^/]+\.(lock|d\.ts|(config|test|spec)\.[cm]?[jt]s))$/i;

const OPENS_FILES =
  /\b(open|Path|(sqlite3?|duckdb)\.connect|readFile\w*|readdir\w*|listdir|scandir|glob|walk|read_\w+|createReadStream)\(/;
/** What lies at the root is more often the author's own than the program's. */
const DATA_IN_FOLDER = /\/[^/]+\.(csv|tsv|jsonl?|ya?ml|toml|xml|txt|md|html|db|sqlite3?|parquet|xlsx)$/i;
/** Such a file comes only with code that names it. */
const MAY_HOLD_SECRETS =
  /(credential|secret|token|password|service[-_]?account|config|(?<![a-z])keys?(?![a-z]))/i;
const IMPORTS_BY_NAME =
  /\b(import_module|iter_modules|walk_packages|__import__|FileSystemProvider)\(|\b(import|require)\((?!["'])/;
const MAIN_NAME = /^(__main__|main|index|server|app|cli|run|agent|stdio)\./;
const MAX_UNNAMED_BYTES = 8 * MB;

const isMain = (path: string): boolean => MAIN_NAME.test(baseNameOf(path));
const isCommandLine = (path: string): boolean => baseNameOf(path).startsWith('cli.');

export class Project {
  readonly files: Files;
  /** The only files that are not as they came. */
  readonly rewritten: string[];
  readonly #set: FileSet;
  readonly #paths = new Map<string, string[]>();

  constructor(files: Files) {
    const resolved = resolveAliases(files);
    this.files = { ...files, ...resolved };
    this.rewritten = Object.keys(resolved);
    this.#set = new FileSet(this.files);
  }

  /** A tool that points at this name, with the files that it needs. `from` is the file that gives it to its framework. */
  pointAt(path: string, name: string, from?: string): Tool {
    const startup = from === undefined ? path : this.#startupOf(from);
    const language = languageOfFile(path);
    const tool: Tool = {
      formatVersion: 1,
      name: 'tool',
      inputSchema: { type: 'object' },
      language,
      entry: `${path}:${name}`,
      ...(startup !== path && { startup }),
    };
    return this.#set.attach(tool, this.#pathsFor(tool, `${path}\n${startup}`));
  }

  /** They are the same for all the tools of one `program`. */
  #pathsFor(tool: Tool, program: string): string[] {
    const known = this.#paths.get(program);
    if (known) return known;
    const named = this.#set.attach(tool, this.#set.usedBy(tool));
    const paths = this.#set.usedBy(tool, this.#unnamedFor(named));
    this.#paths.set(program, paths);
    return paths;
  }

  /** Code may work out a path, or the name of a module. */
  #unnamedFor(tool: Tool): string[] {
    const code = codeOf(tool);
    const others = Object.entries(this.files).filter(([path]) => !NOT_FOR_TOOLS.test(path));
    const namesData = Object.keys(tool.files ?? {}).some((path) => !languageOfFile(path));
    const data =
      OPENS_FILES.test(code) && !namesData
        ? others.filter(([path]) => DATA_IN_FOLDER.test(path) && !MAY_HOLD_SECRETS.test(path))
        : [];
    const isSmall = data.reduce((sum, [, content]) => sum + sizeOfFile(content), 0) <= MAX_UNNAMED_BYTES;
    const modules = IMPORTS_BY_NAME.test(code)
      ? modulesAmong(Object.fromEntries(others), languageOfFile(tool.entry?.split(':')[0] ?? ''))
      : [];
    return [...(isSmall ? data : []), ...modules].map(([path]) => path);
  }

  /** The file that a person would start, among those that lead to this one. */
  readonly #startupOf = memoised((path): string => {
    const textOf = (each: string): string => asText(this.files[each]);
    const hasMain = (each: string): boolean => /^if __name__ ?==/m.test(textOf(each));
    const importers = Object.keys(this.files).filter(
      (each) =>
        languageOfFile(each) &&
        !NOT_FOR_TOOLS.test(each) &&
        this.#reach(each).has(path) &&
        this.#serves(each),
    );
    const isPython = path.endsWith('.py');
    if (isPython && hasMain(path) && importers.includes(path)) return path;

    const script = this.#scripts().find((each) => importers.includes(each.replace(/:.*/, '')));
    const isRoot = (each: string): boolean =>
      !importers.some(
        (other) =>
          other !== each && isMain(other) && this.#reach(other).has(each) && !this.#reach(each).has(other),
      );
    const starters = importers.filter((each) =>
      isPython ? hasMain(each) || each.endsWith('__main__.py') : isRoot(each),
    );
    const named = starters
      .filter(isMain)
      .sort((a, b) => Number(isCommandLine(a)) - Number(isCommandLine(b)) || a.length - b.length);
    return script ?? named[0] ?? (isPython ? starters[0] : undefined) ?? path;
  });

  /** The commands that pyproject.toml installs, as `path:function`. */
  #scripts(): string[] {
    const scripts = asObject(asObject(manifestOf(this.files, 'pyproject.toml').project).scripts);
    return Object.values(scripts).flatMap((script) => {
      const [module = '', name = ''] = asText(script).split(':');
      const stem = module.replaceAll('.', '/');
      const paths = ['', 'src/'].flatMap((root) => [`${root}${stem}.py`, `${root}${stem}/__init__.py`]);
      return /^\w+$/.test(name) ? paths.filter(this.#set.index.has).map((path) => `${path}:${name}`) : [];
    });
  }

  readonly #reach = memoised(
    (path) => new Set(this.#set.usedBy({ language: languageOfFile(path), entry: `${path}:` })),
  );

  readonly #serves = memoised((path) =>
    startsServerOrAgent(Array.from(this.#reach(path), (each) => asText(this.files[each])).join('\n')),
  );
}

function memoised<Value>(compute: (path: string) => Value): (path: string) => Value {
  const known = new Map<string, Value>();
  return (path) => {
    if (!known.has(path)) known.set(path, compute(path));
    return known.get(path) as Value;
  };
}
