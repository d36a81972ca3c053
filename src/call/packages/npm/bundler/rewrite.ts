// What a bundler cannot see in a package's code, rewritten so that it can.
import { tokTypes, tokenizer } from 'acorn';
import { baseNameOf, folderOf, pathBeside } from '../../../../schema/paths.ts';
import { partsOfKey } from '../../gathering.ts';
import type { PackageFile } from './package-tree.ts';

/**
 * These seed a generator as they load, which would have every run evaluate all of mathjs again. Seeded later, they
 * give numbers that are as random. If a pattern stops matching, the package is only slower.
 */
const LATE_SEEDING: { name: string; file: string; from: RegExp; to: string }[] = [
  {
    name: 'mathjs',
    file: 'seededRNG.js',
    from: /(?<=singletonRandom = ).*\(Date\.now\(\)\)/,
    to: '() => Math.random()',
  },
  {
    name: 'seedrandom',
    file: 'seedrandom.js',
    from: /(function seedrandom\(seed, options, callback\) \{)([^]*)^(mixkey\(math\.random\(\), pool\);)/m,
    to: '$1 if (!pool.length) $3$2',
  },
];

export const SAYS_STRICT = /^['"]use strict['"]/m;
const OWN_REQUIRE = /\b(?:const|let|var) require = (?:\w+\.)?createRequire\(import\.meta\.url\)/g;
/** As in `require('./locale/' + name)`. */
const COMPUTED_REQUIRE = /(?<![\w.$])\w*[rR]equire(?=\(\s*(['"`])(\.\.?\/[\w./-]*)(?:\1\s*\+|\$\{))/g;

/** For the bundler to replace. `rewrite` gives each file that needs it its own `__ownPath`. */
export const OWN_PATH_NAMES = {
  'import.meta': '__ownPath',
  __dirname: '__ownPath.dirname',
  __filename: '__ownPath.filename',
};

/** Where `fs` finds the package's file. */
export function absolutePathOf({ key, path }: PackageFile): string {
  return `/node_modules/${key}/${path}`;
}

export function mayReadOwnFiles(code: string): boolean {
  return /__dirname|import\.meta/.test(code) && /readFile|readdir|createReadStream/.test(code);
}

/** `paths` are those of all the package's files. */
export function rewrite(code: string, file: PackageFile, paths: () => string[]): string {
  const patch = LATE_SEEDING.find(
    ({ name, file: baseName }) => name === partsOfKey(file.key).name && baseName === baseNameOf(file.path),
  );
  const patched = replaceInCode(
    (patch ? code.replace(patch.from, patch.to) : code).replace(/^#!/, '//'),
    OWN_REQUIRE,
    () => '',
  );
  return withOwnPath(withComputedRequires(patched, file, paths), file);
}

function withOwnPath(code: string, file: PackageFile): string {
  if (!/\b(import\.meta|__dirname|__filename)\b/.test(code)) return code;
  const filename = absolutePathOf(file);
  const strict = SAYS_STRICT.test(code) ? '"use strict";' : '';
  const own = { url: `file://${filename}`, filename, dirname: folderOf(filename) };
  return `${strict}var __ownPath = ${JSON.stringify(own)};${code}`;
}

/** Leaves a match alone that is in a string or a comment. */
function replaceInCode(
  code: string,
  pattern: RegExp,
  replace: (match: string, ...groups: string[]) => string,
): string {
  if (code.search(pattern) < 0) return code;
  const starts = new Set<number>();
  try {
    for (const { type, start } of tokenizer(code, { ecmaVersion: 'latest' }))
      if (type !== tokTypes.template) starts.add(start);
  } catch {
    // The bundler says what is wrong with it.
  }
  return code.replace(pattern, (match, ...rest: string[]) =>
    starts.has(Number(rest.at(-2))) ? replace(match, ...rest) : match,
  );
}

/** Each such call gets a function of its own, with a table of the files that it could mean. */
function withComputedRequires(code: string, file: PackageFile, paths: () => string[]): string {
  const functions: string[] = [];
  const rewritten = replaceInCode(code, COMPUTED_REQUIRE, (_callee, _quote, start = '') => {
    const written = start.slice(0, start.lastIndexOf('/') + 1);
    const folder = pathBeside(file.path, written).replace(/.$/, '$&/');
    const specifiers = paths()
      .filter((path) => path.startsWith(folder + start.slice(written.length)) && /\.(c?js|json)$/.test(path))
      .map((path) => JSON.stringify(written + path.slice(folder.length)));
    const name = `__requireAmong${functions.length}`;
    functions.push(`
function ${name}(path) {
  var loaders = {${specifiers.map((specifier) => `${specifier}: () => require(${specifier})`).join()}};
  var found = ['', '.js', '.json', '/index.js'].find((ending) => Object.hasOwn(loaders, path + ending));
  if (found !== undefined) return loaders[path + found]();
  throw Object.assign(new Error("Cannot find module '" + path + "'"), { code: 'MODULE_NOT_FOUND' });
}`);
    return name;
  });
  return rewritten + functions.join('');
}
