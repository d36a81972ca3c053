import { resolve } from 'node:path';
import type { Plugin } from 'vite';
import { cachedSnapshot } from './cache.ts';
import { makeSnapshot, type Snapshot } from './make.ts';

const ID = 'virtual:python-snapshot';
/** Not .gz, for which some hosts add a Content-Encoding, so that the browser would unpack it first. */
const NAME = 'python-snapshot.bin';
const CACHE_FILE = resolve(import.meta.dirname, '../../../../.cache/python-snapshot.json');

const currentSnapshot = (): Promise<Snapshot> => cachedSnapshot(CACHE_FILE, makeSnapshot);

/** Makes `import url from 'virtual:python-snapshot'` give the address of Python's gzipped snapshot. */
export function pythonSnapshot(): Plugin {
  return {
    name: 'python-snapshot',
    resolveId: (id) => (id === ID ? `\0${ID}` : null),
    async load(id) {
      if (id !== `\0${ID}`) return null;
      if (this.environment.mode !== 'build') return `export default '/${NAME}';`;
      const { gzipped } = await currentSnapshot();
      const file = this.emitFile({ type: 'asset', name: NAME, source: gzipped });
      return `export default import.meta.ROLLUP_FILE_URL_${file};`;
    },
    // Made only when a page asks, so that neither the server's start nor Vitest waits for it.
    configureServer({ middlewares, watcher, hot }) {
      let served: string[] = [];
      watcher.on('change', (file) => {
        if (served.includes(resolve(file))) hot.send({ type: 'full-reload' });
      });
      middlewares.use(`/${NAME}`, (_request, response, next) => {
        currentSnapshot().then(({ gzipped, sources }) => {
          served = sources.map((source) => resolve(source));
          response.setHeader('cache-control', 'no-store').end(gzipped);
        }, next);
      });
    },
  };
}
