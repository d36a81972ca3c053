// What an engine's host knows of a tool's files, for the imports of its code.
import { parseJsonText } from '../../schema/json-text.ts';
import { MAX_FILE_DEPTH } from '../../schema/limits.ts';
import { PROJECT_FOLDER, resolveImport } from '../../schema/paths.ts';
import type { CompiledModule } from '../../tool/program.ts';
import type { Files, RunError } from '../../tool/types.ts';

export interface ProjectCode {
  files: Files;
  modules: Record<string, CompiledModule>;
}

export interface FoundModule {
  path: string;
  isEsm: boolean;
  error?: RunError;
}

/** The file that a relative import in `from` names. `from` is empty for the tool's own source. */
export function findModule({ files, modules }: ProjectCode, from: string, specifier: string): FoundModule {
  const path = resolveImport(from, specifier, (candidate) => Object.hasOwn(files, candidate));
  const refuse = (message: string): FoundModule => ({
    path: specifier,
    isEsm: false,
    error: { kind: 'unavailable', message },
  });
  if (path === undefined)
    return refuse(`The file "${specifier}" was not found${from && ` from ${from}`}. Add it under Files.`);
  const module = Object.hasOwn(modules, path) ? modules[path] : undefined;
  if (module) return { path, isEsm: module.isEsm, error: module.error };
  const content = files[path];
  if (path.endsWith('.json') && typeof content === 'string')
    return { path, isEsm: false, error: faultInJson(path, content) };
  return refuse(`${path} is not JavaScript, TypeScript or JSON. Read it with node:fs.`);
}

function faultInJson(file: string, text: string): RunError | undefined {
  try {
    return void JSON.parse(text.trim());
  } catch (error) {
    // Engines do not all say where.
    const parsed = parseJsonText(text, { maxDepth: MAX_FILE_DEPTH, lenient: false });
    const { message, line } = parsed.ok
      ? { message: (error as Error).message, line: undefined }
      : parsed.error;
    return { kind: 'syntax', message: `SyntaxError: ${message}`, file, line };
  }
}

/** For a path that `findModule` gave. `fileName` is what its frames are to be named in a stack trace. */
export function codeOfModule(
  { files, modules }: ProjectCode,
  path: string,
): { code: string; fileName: string } {
  const ofJson = (): string =>
    `(_, { module }) => () => { module.exports = JSON.parse(${JSON.stringify(files[path])}.trim()) }`;
  return { code: modules[path]?.code ?? ofJson(), fileName: `${PROJECT_FOLDER}/${path}` };
}
