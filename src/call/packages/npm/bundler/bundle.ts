import type * as Esbuild from 'esbuild-wasm';
import type { PackageBundle } from '../../../../sandbox/javascript/protocol.ts';
import { base64Of } from '../../../../schema/base64.ts';
import { MB } from '../../../../schema/limits.ts';
import { failure, type Result } from '../../../../schema/types.ts';
import { isLacking } from '../../../../source/javascript/specifiers.ts';
import type { Import } from '../../../../tool/program.ts';
import type { Files, Lock } from '../../../../tool/types.ts';
import { partsOfKey } from '../../gathering.ts';
import { PackageError } from '../../package-error.ts';
import { PackageTree, type PackageFile, type Resolution } from './package-tree.ts';
import { OWN_PATH_NAMES, SAYS_STRICT, absolutePathOf, mayReadOwnFiles, rewrite } from './rewrite.ts';
import { Unpacker, type PackageFiles } from './tarball.ts';

export interface BundleJob {
  lock: Lock;
  entries: Import[];
  /** By the key of each package in the lock. */
  tarballs: Map<string, Blob>;
}

/** What bundling finds out. */
interface Used {
  externals: Set<string>;
  /** The keys of the packages that may. */
  readingOwnFiles: Set<string>;
  /** The keys of those that import what the sandbox lacks, or has only in part. */
  needingNode: Set<string>;
  /** The packages that import each. */
  importers: Map<string, Set<string>>;
  /** The files that do not say "use strict", as the bundler names them. */
  sloppy: Set<string>;
}

interface Built {
  script: string;
  used: Used;
}

const MAX_ASSET_BYTES = 24 * MB;
const NOT_AN_ASSET = /\.([cm]?[jt]s|node)$|(^|\/)(tests?|docs?|examples?)\//;

/** Joins the packages into one script, in which each entry runs when it is first called. */
export async function bundle(
  { lock, entries, tarballs }: BundleJob,
  build: typeof Esbuild.build,
): Promise<Result<PackageBundle, string>> {
  try {
    const unpacker = new Unpacker();
    const files = new Map<string, PackageFiles>();
    for (const [key, tarball] of tarballs)
      if (Object.hasOwn(lock.packages, key)) files.set(key, await unpacker.unpack(key, tarball));
    const tree = new PackageTree(lock, files);

    const { script, used } = await buildBest(tree, entries, build);
    const needsZod = [...used.externals].some((name) => name.startsWith('zod'));
    return { ok: true, value: { script, needsZod, assets: assetsOf(tree, used.readingOwnFiles) } };
  } catch (error) {
    if (error instanceof PackageError) return failure(error.message);
    const [first] = (error as Partial<Esbuild.BuildFailure>).errors ?? [];
    if (!first) throw error;
    return failure(`The packages could not be bundled. ${explain(first)}`);
  }
}

/** A package's build for Node gives Node's answers, so its web build is taken only where that one needs more than a tool has. */
async function buildBest(tree: PackageTree, entries: Import[], build: typeof Esbuild.build): Promise<Built> {
  for (;;) {
    const built = await buildOnce(tree, entries, build);
    const { needingNode, importers } = built.used;
    // A set's iterator also visits what is added on the way.
    for (const key of needingNode) {
      if (tree.withWebBuild.has(key) && !tree.onWebBuild.has(key)) continue;
      for (const importer of importers.get(key) ?? []) needingNode.add(importer);
    }
    const switching = [...needingNode].filter(
      (key) => tree.withWebBuild.has(key) && !tree.onWebBuild.has(key),
    );
    if (switching.length === 0) return built;
    for (const key of switching) tree.onWebBuild.add(key);
  }
}

async function buildOnce(tree: PackageTree, entries: Import[], build: typeof Esbuild.build): Promise<Built> {
  const used: Used = {
    externals: new Set(),
    readingOwnFiles: new Set(),
    needingNode: new Set(),
    importers: new Map(),
    sloppy: new Set(),
  };
  const loaders = entries.map(({ kind, specifier }) => JSON.stringify(`${kind}:${specifier}`));
  const { outputFiles, metafile } = await build({
    stdin: {
      contents: `export const entries = {${loaders.map((id) => `${id}: () => require(${id})`).join()}}`,
    },
    bundle: true,
    write: false,
    format: 'iife',
    globalName: 'bundled',
    platform: 'neutral',
    target: 'es2023',
    // Names stay, since packages and their messages use them.
    minifyWhitespace: true,
    keepNames: true,
    legalComments: 'eof',
    logLevel: 'silent',
    define: OWN_PATH_NAMES,
    metafile: true,
    plugins: [packagesPlugin(tree, used)],
  });
  // One script is strict or not as a whole. ES modules should be, and old CommonJS may break if it is.
  const isStrict = Object.entries(metafile.inputs).every(
    ([path, { format }]) => format !== 'cjs' || !used.sloppy.has(path),
  );
  return { script: `${isStrict ? '"use strict";' : ''}${outputFiles[0]?.text ?? ''}`, used };
}

function explain({ text, location, notes }: Esbuild.Message): string {
  const awaiting = [...notes, { text, location }].find((each) => /top-level await/i.test(each.text))?.location
    ?.file;
  const shown = (file: string): string => file.replace(/^package:/, '').replace(/\.js\.mjs$/, '.js');
  if (awaiting) return `${shown(awaiting)} has a top-level await, which a package cannot use here.`;
  return location ? `${shown(location.file)}, line ${location.line}: ${text}` : text;
}

function packagesPlugin(tree: PackageTree, used: Used): Esbuild.Plugin {
  function resolved(resolution: Resolution, importer?: PackageFile): Esbuild.OnResolveResult {
    if ('key' in resolution) {
      if (importer)
        used.importers.set(
          resolution.key,
          (used.importers.get(resolution.key) ?? new Set()).add(importer.key),
        );
      // The ending has esbuild give the imports of an ES module Node's meaning.
      const path = `${resolution.key}/${resolution.path}${tree.isEsm(resolution) ? '.mjs' : ''}`;
      return { namespace: 'package', path, pluginData: resolution };
    }
    // An import that cannot be met fails when it runs, since a package may catch that or never get there.
    if ('error' in resolution) return { namespace: 'failing', path: resolution.error };
    used.externals.add(resolution.external);
    if (importer && (isLacking(resolution.external) || /^(node:)?crypto$/.test(resolution.external)))
      used.needingNode.add(importer.key);
    const asker = partsOfKey(importer?.key ?? '').name;
    return { namespace: 'sandbox', path: JSON.stringify([resolution.external, asker]) };
  }

  function contentsOf(file: PackageFile): Esbuild.OnLoadResult {
    const { key, path } = file;
    const [, ending = 'js'] = /\.(\w+)$/.exec(path) ?? [];
    if (ending === 'node' || ending === 'wasm') used.needingNode.add(key);
    if (ending === 'node') return failing(`${key} needs native code (${path}), which a tool cannot run.`);
    if (ending === 'wasm')
      return failing(`${key} needs WebAssembly (${path}), which a JavaScript tool cannot run.`);
    if (ending === 'css') return { contents: '' };
    const text = tree.textOf(file);
    if (ending === 'json') return { contents: text, loader: 'json' };
    if (!SAYS_STRICT.test(text)) used.sloppy.add(`package:${key}/${path}`);
    if (mayReadOwnFiles(text)) used.readingOwnFiles.add(key);
    return { contents: rewrite(text, file, () => [...tree.filesOf(key).keys()]), pluginData: file };
  }

  return {
    name: 'packages',
    setup(build) {
      build.onResolve({ filter: /^/ }, ({ path, kind, pluginData }) => {
        const importer = pluginData as PackageFile | undefined;
        const isRequire = importer ? kind.startsWith('require') : path.startsWith('require:');
        const specifier = importer ? path : path.slice(path.indexOf(':') + 1);
        return resolved(
          tree.resolve({ specifier, kind: isRequire ? 'require' : 'import' }, importer),
          importer,
        );
      });
      build.onLoad({ filter: /^/, namespace: 'package' }, ({ pluginData }) =>
        contentsOf(pluginData as PackageFile),
      );
      build.onLoad({ filter: /^/, namespace: 'failing' }, ({ path }) => failing(path));
      // Called in this way, `require` is left for the sandbox.
      build.onLoad({ filter: /^/, namespace: 'sandbox' }, ({ path }) => ({
        contents: `module.exports = require.apply(undefined, ${path})`,
      }));
    },
  };
}

function failing(message: string): Esbuild.OnLoadResult {
  const error = `Object.assign(new Error(${JSON.stringify(message)}), { code: 'MODULE_NOT_FOUND' })`;
  // Naming `module` makes it CommonJS, from which any name may be imported.
  return { contents: `module.exports = {}; throw ${error}` };
}

function assetsOf(tree: PackageTree, keys: Set<string>): Files {
  const assets: Files = {};
  let bytes = 0;
  for (const key of [...keys].sort()) {
    for (const [path, content] of tree.filesOf(key)) {
      if (NOT_AN_ASSET.test(path)) continue;
      bytes += content.length;
      if (bytes > MAX_ASSET_BYTES)
        throw new PackageError(
          `${key} reads data files of more than the limit of ${MAX_ASSET_BYTES / MB} MB.`,
        );
      assets[absolutePathOf({ key, path })] = { base64: base64Of(content) };
    }
  }
  return assets;
}
