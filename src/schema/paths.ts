// Paths inside a project, which are relative to its root and have forward slashes.

/** The folder in which JavaScript finds the project's files. */
export const PROJECT_FOLDER = '/project';

const SCRIPT_ENDINGS = ['.ts', '.js', '.mts', '.mjs', '.cts', '.cjs', '.json'];

export function folderOf(path: string): string {
  return path.slice(0, Math.max(0, path.lastIndexOf('/')));
}

/** `folder` is empty for the root. */
export function pathIn(folder: string, path: string): string {
  return folder ? `${folder}/${path}` : path;
}

export function baseNameOf(path: string): string {
  return path.slice(path.lastIndexOf('/') + 1);
}

/** The suffix goes before the ending: `a_2.ts`. */
export function pathWithSuffix(path: string, suffix: string): string {
  return path.replace(/(?<=[^/])(\.[^./]+)?$/, `${suffix}$1`);
}

/** The folders that hold the path, outermost first. */
export function foldersAbove(path: string): string[] {
  return Array.from(path.matchAll(/\//g), ({ index }) => path.slice(0, index));
}

/** The path that `relative` names from the folder of `path`. It starts with `..` if it leaves the root. */
export function pathBeside(path: string, relative: string): string {
  const steps = path.split('/').slice(0, -1);
  for (const step of relative.split('/')) {
    if (step === '..' && steps.length > 0 && steps.at(-1) !== '..') steps.pop();
    else if (step !== '.' && step !== '') steps.push(step);
  }
  return steps.join('/');
}

/** It names one of the project's files. `@/` and `~/` are what projects call their root, or their `src` folder. */
export function isRelative(specifier: string): boolean {
  return /^(\.\.?(\/|$)|[@~]\/)/.test(specifier);
}

/** The file that a relative import in `from` names, found as TypeScript and bundlers find it. */
export function resolveImport(
  from: string,
  specifier: string,
  exists: (path: string) => boolean,
): string | undefined {
  if (/^[@~]\//.test(specifier)) {
    const roots = ['src', '.', ...foldersAbove(from)];
    return roots.map((root) => resolveImport('', `./${root}${specifier.slice(1)}`, exists)).find(Boolean);
  }
  const path = pathBeside(from, specifier);
  const index = path ? `${path}/index` : 'index';
  const withEndings = [path, index].flatMap((start) => SCRIPT_ENDINGS.map((ending) => start + ending));
  // TypeScript imports `a.ts` as `a.js`.
  return [path, path.replace(/\.([cm]?)js$/, '.$1ts'), ...withEndings].find(exists);
}
