import { parseArgs } from 'node:util';
import { DEFAULT_PORT } from '../port.ts';

export type CliCommand =
  | { kind: 'help' | 'version' }
  | { kind: 'serve'; port: number }
  | { kind: 'site'; folder: string };

export class UsageError extends Error {}

export const USAGE = `Build, test and share tools for LLM agents.

Usage:
  toolwright [--port N]   Serve the app at http://localhost:${DEFAULT_PORT}/, to this computer only.
  toolwright site DIR     Write the app into DIR as static files, for any host.

Options:
  -p, --port N    Serve on another port. The browser keeps separate tools for each port.
  -h, --help      Show this text.
  -v, --version   Show the version.`;

const OPTIONS = {
  port: { type: 'string', short: 'p' },
  help: { type: 'boolean', short: 'h' },
  version: { type: 'boolean', short: 'v' },
} as const;

export function readCommand(args: string[]): CliCommand {
  // Not strict, because Node's own messages advise things that make no sense here.
  const { values, positionals, tokens } = parseArgs({ args, options: OPTIONS, strict: false, tokens: true });
  for (const token of tokens) {
    if (token.kind === 'option' && !Object.hasOwn(OPTIONS, token.name))
      throw new UsageError(`There is no option ${token.rawName}.`);
  }
  if (values.help) return { kind: 'help' };
  if (values.version) return { kind: 'version' };

  const [name, folder, ...others] = positionals;
  if (name === undefined) return { kind: 'serve', port: readPort(values.port) };
  if (name !== 'site') throw new UsageError(`There is no command "${name}".`);
  if (!folder) throw new UsageError('"site" needs a folder to write to, as in: toolwright site public');
  if (others.length > 0) throw new UsageError('"site" takes one folder. Put a name with spaces in quotes.');
  if (values.port !== undefined) throw new UsageError('"site" only writes files, so it takes no --port.');
  return { kind: 'site', folder };
}

function readPort(given: string | boolean | undefined): number {
  if (given === undefined) return DEFAULT_PORT;
  const wanted = '--port needs a whole number from 1 to 65535';
  if (typeof given !== 'string') throw new UsageError(`${wanted}.`);
  const port = Number(given);
  if (!/^\d+$/.test(given) || port < 1 || port > 65_535) throw new UsageError(`${wanted}, not "${given}".`);
  return port;
}
