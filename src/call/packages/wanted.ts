import { pythonImports } from '../../source/python-imports.ts';
import { STANDARD_MODULES } from './standard-modules.ts';

/** The runtime's own modules, and a host application that its tools import but that cannot run here. */
const NEVER_FETCHED = new Set(['js', 'pyodide', 'pyodide_js', 'tool', 'open_webui']);

/** Emscripten has no time zone data of its own. */
const NEED_TIME_ZONES = new Set(['zoneinfo', 'pandas']);

export function topOf(module: string): string {
  return module.split('.')[0] ?? '';
}

/** The modules that the source imports, or needs beside them, and that must come from a package. */
export function modulesToFetch(source: string): string[] {
  const imported = source.includes('import') ? pythonImports(source) : [];
  if (imported.some((module) => NEED_TIME_ZONES.has(topOf(module)))) imported.push('tzdata');
  return imported.filter((module) => {
    const top = topOf(module);
    return !top.startsWith('_') && !STANDARD_MODULES.has(top) && !NEVER_FETCHED.has(top);
  });
}
