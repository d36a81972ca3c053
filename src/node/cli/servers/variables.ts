// `${NAME}` in a servers file, as Claude Code, Cursor and VS Code write it.
import { homedir } from 'node:os';
import { basename, sep } from 'node:path';
import { replaceReferences } from '../../../formats/mcp-config-syntax.ts';

/** The entry is valid, but its server cannot be started from here. */
export class Unavailable extends Error {}

export function expand(text: string, folder: string): string {
  const editors = new Map([
    ['workspaceFolder', folder],
    ['workspaceFolderBasename', basename(folder)],
    ['userHome', homedir()],
    ['pathSeparator', sep],
    ['/', sep],
  ]);
  return replaceReferences(text, ({ text: reference, kind, name, fallback }) => {
    if (kind && kind !== 'env')
      throw new Unavailable(`Only VS Code can fill in ${reference}. Use a variable, as in \${API_KEY}.`);
    const value = (kind ? undefined : editors.get(name)) ?? process.env[name];
    if (value === undefined && fallback === undefined)
      throw new Unavailable(`The variable ${name} is not set.`);
    return value || (fallback ?? '');
  });
}
