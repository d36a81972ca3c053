import { pythonImports } from '../../source/python-imports.ts';
import { STANDARD_MODULES } from './standard-modules.ts';

/** The runtime's own modules, and a host application that its tools import but that cannot run here. */
const NEVER_FETCHED = new Set(['js', 'pyodide', 'pyodide_js', 'tool', 'open_webui']);

/** What a module needs without saying so: always, or if the source has a `sign` of the feature that needs it. */
const COMPANIONS: { of: string; module: string; sign?: RegExp }[] = [
  // Emscripten has no time zone data of its own.
  { of: 'zoneinfo', module: 'tzdata' },
  { of: 'pandas', module: 'tzdata' },
  { of: 'pydantic', module: 'email_validator', sign: /\b(EmailStr|NameEmail)\b/ },
  // Its constraints do nothing by themselves.
  { of: 'annotated_types', module: 'pydantic' },
  { of: 'bs4', module: 'lxml', sign: /["'](lxml|lxml-xml|xml)["']/ },
];

export function topOf(module: string): string {
  return module.split('.')[0] ?? '';
}

/** The modules that the source imports, or needs beside them, and that must come from a package. */
export function modulesToFetch(source: string): string[] {
  const imported = source.includes('import') ? pythonImports(source) : [];
  const tops = imported.map(topOf);
  const companions = COMPANIONS.filter(({ of, sign }) => tops.includes(of) && (sign?.test(source) ?? true));
  return [...new Set([...imported, ...companions.map(({ module }) => module)])].filter((module) => {
    const top = topOf(module);
    return !top.startsWith('_') && !STANDARD_MODULES.has(top) && !NEVER_FETCHED.has(top);
  });
}
