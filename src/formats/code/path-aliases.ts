// The `paths` of tsconfig.json. Only the project's own build knows them, so they become relative imports.
import { asArray, asObject, asText } from '../../schema/json.ts';
import { pathBeside, resolveImport } from '../../schema/paths.ts';
import { relativePath } from '../../source/files/rename.ts';
import { modulesAmong } from '../../tool/files.ts';
import type { Files } from '../../tool/types.ts';
import { manifestOf } from './manifests.ts';

const SPECIFIER = /(?<=\b(?:from|import|require)[ (]*["'])[^"'\n]+(?=["'])/g;

/** Gives the modules that change. */
export function resolveAliases(files: Files): Files {
  const { paths, baseUrl = '.' } = asObject(manifestOf(files, 'tsconfig.json').compilerOptions);
  const aliases = Object.entries(asObject(paths));

  function fileOf(specifier: string): string | undefined {
    const targets = aliases.flatMap(([alias, each]) => {
      const [start = '', end] = alias.split('*');
      const fits = end === undefined ? specifier === start : specifier.startsWith(start);
      const rest = specifier.slice(start.length);
      return fits ? asArray(each).map((target) => asText(target).replace('*', () => rest)) : [];
    });
    return targets
      .map((target) => `./${pathBeside(`${asText(baseUrl)}/`, target)}`)
      .map((target) => resolveImport('', target, exists))
      .find(Boolean);
  }
  const exists = (path: string): boolean => Object.hasOwn(files, path);

  const changed = modulesAmong(aliases.length > 0 ? files : {}, 'javascript').flatMap(([path, text]) => {
    const resolved = text.replace(SPECIFIER, (specifier) => {
      const file = specifier.startsWith('.') ? undefined : fileOf(specifier);
      const isFound = /^[@~]\//.test(specifier) && resolveImport(path, specifier, exists) === file;
      return file === undefined || isFound ? specifier : relativePath(path, file);
    });
    return resolved === text ? [] : [[path, resolved] as const];
  });
  return Object.fromEntries(changed);
}
