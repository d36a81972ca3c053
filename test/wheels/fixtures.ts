import { readFileSync, readdirSync } from 'node:fs';
import { test as base } from '../support/fixtures.ts';
import { servePackages, useSources } from '../support/package-sources.ts';
import { Screen } from '../support/screen.ts';

const FOLDER = new URL('../../.cache/wheels/', import.meta.url);

export function serveWheels() {
  const indexed = readdirSync(FOLDER).map((fileName) => ({
    fileName,
    bytes: readFileSync(new URL(fileName, FOLDER)),
  }));
  return servePackages({ indexed, listed: indexed.filter(({ fileName }) => /^numpy/.test(fileName)) });
}

export const test = base.extend({
  withWheels: [
    async ({ browser, site }, use) => {
      const server = await serveWheels();
      const app = await Screen.open(await browser.newPage(), site.url);
      await useSources(app, server);
      await use(app);
      server.close();
    },
    { scope: 'worker' },
  ],
  run: [
    ({ withWheels }, use) =>
      use((tool, values = {}, options = {}) => withWheels.api('run', tool, values, options)),
    { scope: 'worker' },
  ],
});
