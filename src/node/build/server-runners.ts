// Builds the fixed part of each exported MCP server. See docs/mcp-servers.md.
import { readFileSync, readdirSync } from 'node:fs';
import { isAbsolute, join } from 'node:path';
import { build, normalizePath, type BuildEnvironmentOptions, type Plugin, type Rolldown } from 'vite';
import type { Runner } from '../../formats/servers/runner.ts';
import { runnerNotices } from './third-party-notices.ts';

const PREFIX = 'virtual:server-runner/';
const SOURCE = normalizePath(join(import.meta.dirname, '../..'));
const SERVER = `${SOURCE}/server`;

/** These need Pyodide, or make up for what it lacks. */
const PAGE_ONLY = ['__init__', 'event_loop', 'key_derivation', 'network', 'system', 'time_format'].map(
  (name) => `toolwright_guest/${name}.py`,
);

/** What the Node server loads and the page has no use for. */
const SERVER_ONLY = { 'core-js': '3.52.0' };

async function chunksOf(options: BuildEnvironmentOptions): Promise<Rolldown.OutputChunk[]> {
  const built = await build({
    configFile: false,
    logLevel: 'error',
    publicDir: false,
    build: { write: false, target: 'es2023', ...options },
  });
  const { output } = [built].flat()[0] as Rolldown.RolldownOutput;
  return output.filter((file) => file.type === 'chunk');
}

/** Readable code, which imports its libraries at the versions that the page was built with. */
async function nodeRunner(): Promise<Runner> {
  // It is loaded only for a tool that imports fs, and so by a call that the bundler does not see.
  const packages = new Set(['memfs']);
  const chunks = await chunksOf({
    ssr: true,
    rolldownOptions: {
      input: {
        server: `${SERVER}/node/server.ts`,
        'runner/checker': `${SERVER}/node/checker.ts`,
        'runner/reaper': `${SERVER}/node/reaper.ts`,
        'runner/tool': `${SERVER}/node/tool/main.ts`,
      },
      external(id) {
        if (id.startsWith('.') || id.startsWith('\0') || isAbsolute(id)) return false;
        if (!id.startsWith('node:')) packages.add(id.split('/', id.startsWith('@') ? 2 : 1).join('/'));
        return true;
      },
      output: { entryFileNames: '[name].js', chunkFileNames: 'runner/shared-[name].js' },
    },
  });
  const versions = [...packages].map((name) => [name, installedVersion(name)] as const);
  return {
    files: Object.fromEntries(chunks.map(({ fileName, code }) => [fileName, code])),
    notices: runnerNotices(chunks.flatMap(({ moduleIds }) => moduleIds)),
    dependencies: Object.fromEntries([...versions, ...Object.entries(SERVER_ONLY)].sort()),
  };
}

function installedVersion(name: string): string {
  const manifest = readFileSync(join(SOURCE, '../node_modules', name, 'package.json'), 'utf8');
  return (JSON.parse(manifest) as { version: string }).version;
}

async function pythonRunner(): Promise<Runner> {
  const [rules] = await chunksOf({
    lib: { entry: `${SERVER}/python/rules.ts`, formats: ['iife'], name: 'rules' },
    rolldownOptions: { output: { keepNames: true } },
  });
  const sources = [`${SERVER}/python`, `${SOURCE}/runtime/python`, `${SOURCE}/sandbox/python`].flatMap(
    (folder) =>
      readdirSync(folder, { recursive: true, encoding: 'utf8' })
        .map(normalizePath)
        .filter((path) => path.endsWith('.py') && !PAGE_ONLY.includes(path))
        .map((path) => [path, readFileSync(join(folder, path), 'utf8')] as const),
  );
  const pins = readFileSync(`${SERVER}/python/requirements.txt`, 'utf8').matchAll(/^(.+)==(.+)$/gm);
  return {
    files: { ...Object.fromEntries(sources), 'toolwright_server/rules.js': rules?.code ?? '' },
    notices: runnerNotices(rules?.moduleIds ?? []),
    dependencies: Object.fromEntries(Array.from(pins, ([, name = '', version = '']) => [name, version])),
  };
}

/** Makes `import runner from 'virtual:server-runner/node'` work, and the same for `python`. */
export function serverRunners(): Plugin {
  return {
    name: 'server-runners',
    resolveId: (id) => (id.startsWith(PREFIX) ? `\0${id}` : null),
    async load(id) {
      if (!id.startsWith(`\0${PREFIX}`)) return null;
      return `export default ${JSON.stringify(await (id.endsWith('/node') ? nodeRunner() : pythonRunner()))};`;
    },
  };
}
