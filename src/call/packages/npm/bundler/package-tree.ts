// Finds the file that an import names, by Node's rules.
import { exports as exportsOf, imports as importsOf } from 'resolve.exports';
import { asObject, asText } from '../../../../schema/json.ts';
import { foldersAbove, isRelative, pathBeside } from '../../../../schema/paths.ts';
import type { Json, JsonObject } from '../../../../schema/types.ts';
import { isInSandbox, isNodeModule, packageNameOf } from '../../../../source/javascript/specifiers.ts';
import type { Import } from '../../../../tool/program.ts';
import type { Lock } from '../../../../tool/types.ts';
import { entryOf, partsOfKey } from '../../gathering.ts';
import type { PackageFiles } from './tarball.ts';

export interface PackageFile {
  key: string;
  path: string;
}

/** A file, a module that the sandbox is to supply, or the reason that there is neither. */
export type Resolution = PackageFile | { external: string } | { error: string };

type Match = (options: { conditions: string[]; unsafe: true }) => ReturnType<typeof importsOf>;

/** A package's build for workers uses `fetch` and WebCrypto, and needs no DOM. */
const WEB = ['worker', 'workerd', 'browser'];
const NODE = ['node'];
const ENDINGS = ['', '.js', '.json', '.mjs', '.cjs', '.node'];

export class PackageTree {
  /** The keys of the packages that were found to have another build for the web. */
  readonly withWebBuild = new Set<string>();
  /** Those of them whose web build is taken. */
  readonly onWebBuild = new Set<string>();
  readonly #lock: Lock;
  readonly #files: Map<string, PackageFiles>;
  readonly #manifests = new Map<string, JsonObject>();

  constructor(lock: Lock, files: Map<string, PackageFiles>) {
    this.#lock = lock;
    this.#files = files;
  }

  filesOf(key: string): PackageFiles {
    return this.#files.get(key) ?? new Map<string, Uint8Array>();
  }

  textOf({ key, path }: PackageFile): string {
    return new TextDecoder().decode(this.filesOf(key).get(path));
  }

  /** Node takes it for an ES module, whatever its syntax. */
  isEsm(file: PackageFile): boolean {
    return file.path.endsWith('.js') && this.#manifest(this.#scopeOf(file)).type === 'module';
  }

  /** With no importer, the import is the tool's own. */
  resolve({ specifier, kind }: Import, importer?: PackageFile): Resolution {
    if (importer && isRelative(specifier)) {
      const target = { key: importer.key, path: pathBeside(importer.path, specifier) };
      return this.#fileAt(target) ?? { error: `${importer.key} has no file "${specifier}".` };
    }
    if (importer && specifier.startsWith('#')) return this.#privateImport({ specifier, kind }, importer);
    if (isNodeModule(specifier)) return { external: specifier };

    const name = packageNameOf(specifier) ?? specifier;
    const root = this.#rootOf(name, importer);
    if (root) return this.#entry(root, `.${specifier.slice(name.length)}`, kind);
    if (isInSandbox(specifier)) return { external: specifier };
    return {
      error: `${importer?.key ?? 'The tool'} imports "${specifier}", which is not installed. If it is an npm package, name it under Packages.`,
    };
  }

  /** The folder of the package that the importer knows by this name. */
  #rootOf(name: string, importer: PackageFile | undefined): PackageFile | undefined {
    const { imports, packages } = this.#lock;
    const inLock = (key: string | undefined): PackageFile | undefined =>
      key === undefined ? undefined : { key, path: '' };
    if (!importer) return inLock(entryOf(imports, name));

    const { key, path } = importer;
    const bundled = ['', ...foldersAbove(path)]
      .map((folder) => pathBeside(`${folder}/`, `node_modules/${name}`).replace(/^\//, ''))
      .findLast((folder) => this.filesOf(key).has(`${folder}/package.json`));
    if (bundled) return { key, path: bundled };
    const declared = entryOf(entryOf(packages, key)?.dependencies, name);
    if (declared ?? name === partsOfKey(key).name) return inLock(declared ?? key);
    if (isInSandbox(name)) return inLock(entryOf(imports, name));
    // npm puts packages side by side, and some rely on that for one that they do not declare.
    return inLock(
      entryOf(imports, name) ?? Object.keys(packages).find((each) => partsOfKey(each).name === name),
    );
  }

  #entry(root: PackageFile, subpath: string, kind: Import['kind']): Resolution {
    const manifest = this.#manifest(root);
    const notFound = { error: `${root.key} has no module at "${subpath}".` };
    if ((manifest.exports ?? undefined) === undefined) return this.#fileAt(within(root, subpath)) ?? notFound;
    const target = this.#target(root.key, kind, (options) => exportsOf(manifest, subpath, options));
    if (target === undefined) return { error: `${root.key} does not export "${subpath}".` };
    return this.#fileAt(within(root, target)) ?? notFound;
  }

  #privateImport({ specifier, kind }: Import, importer: PackageFile): Resolution {
    const scope = this.#scopeOf(importer);
    const target = this.#target(importer.key, kind, (options) =>
      importsOf(this.#manifest(scope), specifier, options),
    );
    if (target === undefined || target.startsWith('#'))
      return { error: `${importer.key} does not define "${specifier}".` };
    return this.resolve({ specifier: target, kind }, within(scope, 'package.json'));
  }

  #target(key: string, kind: Import['kind'], match: Match): string | undefined {
    const [forNode, forWeb] = [firstMatch(NODE, kind, match), firstMatch(WEB, kind, match)];
    if (forNode !== forWeb) this.withWebBuild.add(key);
    return this.onWebBuild.has(key) ? forWeb : forNode;
  }

  /** As `require` finds it: the file, with an ending if it needs one, or the main file of the folder. */
  #fileAt(target: PackageFile): PackageFile | undefined {
    const { main, module } = this.#manifest(target);
    // `main` comes first because Node takes it.
    const mains = [main, module].flatMap((path) => (path ? within(target, asText(path)) : []));
    const starts = [
      target,
      ...mains.flatMap((each) => [each, within(each, 'index')]),
      within(target, 'index'),
    ];
    const files = this.filesOf(target.key);
    const path = starts
      .flatMap((start) => ENDINGS.map((ending) => start.path + ending))
      .find((each) => files.has(each));
    return path === undefined ? undefined : { key: target.key, path };
  }

  /** The nearest folder with a package.json. */
  #scopeOf({ key, path }: PackageFile): PackageFile {
    return {
      key,
      path: foldersAbove(path).findLast((folder) => this.filesOf(key).has(`${folder}/package.json`)) ?? '',
    };
  }

  #manifest(folder: PackageFile): JsonObject {
    const file = within(folder, 'package.json');
    if (!this.filesOf(file.key).has(file.path)) return {};
    const id = `${file.key}/${file.path}`;
    const manifest = this.#manifests.get(id) ?? asObject(JSON.parse(this.textOf(file)) as Json);
    this.#manifests.set(id, manifest);
    return manifest;
  }
}

function within({ key, path }: PackageFile, relative: string): PackageFile {
  return { key, path: pathBeside(path && `${path}/`, relative) };
}

/** A package with a build only for the other platform, or only for the other kind of import, may work all the same. */
function firstMatch(platform: string[], kind: Import['kind'], match: Match): string | undefined {
  for (const conditions of [
    [...platform, kind],
    [...NODE, ...WEB, kind],
    [...NODE, ...WEB, 'import', 'require'],
  ]) {
    try {
      return match({ conditions, unsafe: true })?.[0];
    } catch {
      // None of these conditions has it.
    }
  }
  return undefined;
}
