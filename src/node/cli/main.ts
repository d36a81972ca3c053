#!/usr/bin/env node
import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { DEFAULT_PORT } from '../port.ts';
import { SITE_LIST } from '../site-list.ts';
import { readCommand, USAGE, UsageError, type CliCommand } from './arguments.ts';
import { serve } from './serve.ts';
import { writeSite } from './write-site.ts';

// Relative to bin/, where this file is built to.
const PACKAGE = fileURLToPath(new URL('..', import.meta.url));

function builtSite(): string {
  const site = join(PACKAGE, 'dist');
  if (existsSync(join(site, SITE_LIST))) return site;
  throw new Error(`The app is missing from ${site}. Install Toolwright again, or run "npm run build".`);
}

/** Gives what to print. */
async function carryOut(command: CliCommand): Promise<string> {
  switch (command.kind) {
    case 'help':
      return USAGE;
    case 'version': {
      const text = await readFile(join(PACKAGE, 'package.json'), 'utf8');
      return (JSON.parse(text) as { version: string }).version;
    }
    case 'site': {
      const folder = resolve(command.folder);
      const count = await writeSite(builtSite(), folder);
      return `Wrote ${count} files to ${folder}. Any static host can serve them, under any path.`;
    }
    case 'serve': {
      await serve(builtSite(), command.port);
      const started = `Toolwright is at http://localhost:${command.port}/\nPress Ctrl+C to stop.`;
      if (command.port === DEFAULT_PORT) return started;
      return `${started} Tools saved here show only at this origin, so use the same port next time.`;
    }
  }
}

try {
  console.log(await carryOut(readCommand(process.argv.slice(2))));
} catch (error) {
  console.error(`toolwright: ${(error as Error).message}`);
  if (error instanceof UsageError) console.error('See "toolwright --help".');
  process.exitCode = error instanceof UsageError ? 2 : 1;
}
