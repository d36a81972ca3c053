// Reads the file of `--servers`, which is the only thing that ever names a program to start.
import { readFile } from 'node:fs/promises';
import { basename, dirname, resolve } from 'node:path';
import { serverListIn, urlOfEntry } from '../../../formats/mcp-config-syntax.ts';
import { describeProblem, parseJsonText } from '../../../schema/json-text.ts';
import { asObject, isObject } from '../../../schema/json.ts';
import { MAX_FILE_DEPTH, MB } from '../../../schema/limits.ts';
import type { Json } from '../../../schema/types.ts';
import { readFileText, withoutFence } from '../../../text/decode.ts';
import { parseEnvFile } from '../../../text/env-file.ts';
import { expand, Unavailable } from './variables.ts';

export interface ServerDefinition {
  command: string;
  args: string[];
  env: Record<string, string>;
  cwd: string;
}

export interface ServersFile {
  servers: Map<string, ServerDefinition>;
  /** A sentence for each entry that is valid but cannot be offered. */
  skipped: string[];
}

const MAX_BYTES = 16 * MB;
const EXAMPLE = '{"mcpServers": {"NAME": {"command": "npx", "args": ["-y", "PACKAGE"]}}}';
const UNREADABLE: Record<string, string> = {
  ENOENT: 'There is no such file.',
  EISDIR: 'It is a folder, not a file.',
  EACCES: 'This user may not read it.',
};

/** Rejects with a message that names the file and the cause. */
export async function readServersFile(path: string): Promise<ServersFile> {
  const parsed = parseJsonText(withoutFence(await readText(path)), {
    maxDepth: MAX_FILE_DEPTH,
    lenient: true,
  });
  if (!parsed.ok) throw new Error(`${path}: ${describeProblem(parsed.error)}`);
  const entries = serverListIn(asObject(parsed.value.value));
  if (!entries) throw new Error(`${path}: It needs an object "mcpServers", as in ${EXAMPLE}`);

  // An editor's file lies in a folder of its own, and its paths start from the project around that.
  const folder = /^\.(vscode|cursor)$/.test(basename(dirname(path))) ? dirname(dirname(path)) : dirname(path);
  const file: ServersFile = { servers: new Map(), skipped: [] };
  for (const [name, entry] of Object.entries(entries)) {
    const label = JSON.stringify(name);
    try {
      file.servers.set(name, await readEntry(entry, folder));
    } catch (error) {
      const { message } = error as Error;
      if (!(error instanceof Unavailable))
        throw new Error(`${path}: In ${label}, ${message}`, { cause: error });
      file.skipped.push(`${label} is skipped. ${message}`);
    }
  }
  return file;
}

async function readEntry(entry: Json, folder: string): Promise<ServerDefinition> {
  if (!isObject(entry)) throw new Error('there must be an object with a "command".');
  if (entry.disabled === true || entry.enabled === false) throw new Unavailable('It is disabled.');
  const { command, args, env, envFile, cwd } = entry;
  if (command === undefined && urlOfEntry(entry))
    throw new Unavailable('It has a URL, so connect to it in the page, under Connect.');
  if (typeof command !== 'string' || command.trim() === '') throw new Error('"command" must name a program.');
  const [list, variables] = [args ?? [], env ?? {}];
  if (!Array.isArray(list)) throw new Error('"args" must be a list, with one item for each argument.');
  if (!isObject(variables)) throw new Error('"env" must be an object of names and values.');

  const text = (value: Json, field: string): string => {
    if (typeof value === 'object') throw new Error(`${field} must be text.`);
    if (typeof value === 'number' && Math.abs(value) > Number.MAX_SAFE_INTEGER)
      throw new Error(`${field} has too many digits for a number. Put it in quotes.`);
    return expand(String(value), folder);
  };
  const inEnv = Object.entries(variables).flatMap(([name, value]) =>
    value === null ? [] : [[name, text(value, `the value of ${JSON.stringify(name)}`)] as const],
  );
  const inEnvFile = envFile ? await readEnvFile(resolve(folder, text(envFile, '"envFile"'))) : [];
  return {
    command: text(command, '"command"').trim(),
    args: list.map((argument) => text(argument, 'each of "args"')),
    env: Object.fromEntries([...inEnvFile, ...inEnv]),
    cwd: resolve(folder, text(cwd ?? '.', '"cwd"')),
  };
}

async function readEnvFile(path: string): Promise<(readonly [string, string])[]> {
  const text = await readText(path).catch((cause: unknown) => {
    throw new Unavailable((cause as Error).message, { cause });
  });
  return parseEnvFile(text).entries.map(({ name, value }) => [name, value] as const);
}

async function readText(path: string): Promise<string> {
  const bytes = await readFile(path).catch((cause: unknown) => {
    const { code = '', message } = cause as NodeJS.ErrnoException;
    throw new Error(`${path}: ${UNREADABLE[code] ?? message}`, { cause });
  });
  const text = await readFileText(new Blob([bytes]), MAX_BYTES);
  if (!text.ok) throw new Error(`${path}: ${text.error}`);
  return text.value;
}
