// A tool's files and npm packages, as the page gives them to it.
import { readFileSync } from 'node:fs';
import { runInThisContext } from 'node:vm';
import { createRequire, type LoadedModule, type ModuleSource } from '../../../runtime/javascript/loader.ts';
import { provideModule, providePackages } from '../../../runtime/javascript/modules.ts';
import { codeOfModule, findModule, type ProjectCode } from '../../../runtime/javascript/project-code.ts';
import { filesForFs } from '../../../sandbox/javascript/files-for-fs.ts';
import { projectFs, type Memfs } from '../../../sandbox/javascript/guest/project-fs.ts';
import type { PackageBundle } from '../../../sandbox/javascript/protocol.ts';
import type { Files } from '../../../tool/types.ts';
import { nodeModule } from './modules.ts';

/** This file is built into runner/, beside the folder of the bundles. */
export function readBundle(path: string | undefined): PackageBundle | undefined {
  if (path === undefined) return undefined;
  const folder = new URL('..', import.meta.url);
  return JSON.parse(readFileSync(new URL(path, folder), 'utf8')) as PackageBundle;
}

export function provideFiles(files: Files, bundle: PackageBundle | undefined): void {
  let fs: { promises: object } | undefined;
  const load = (): { promises: object } =>
    (fs ??= projectFs(nodeModule('memfs') as Memfs, filesForFs(files, bundle?.assets ?? {})));
  provideModule('fs', load);
  provideModule('fs/promises', () => load().promises);
  provideModule('module', () => ({ ...nodeModule('module'), createRequire }));
  if (!bundle) return;
  const code = `(require) => { ${bundle.script}\n; return bundled.entries }`;
  providePackages(
    runInThisContext(code, { filename: 'packages.js' }) as Parameters<typeof providePackages>[0],
  );
}

export function moduleSource(project: ProjectCode): ModuleSource {
  return {
    find: (from, specifier) => findModule(project, from, specifier),
    compile(path) {
      const { code, fileName } = codeOfModule(project, path);
      return runInThisContext(code, { filename: fileName }) as LoadedModule;
    },
  };
}
