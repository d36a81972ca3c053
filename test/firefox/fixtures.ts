// Stock Firefox, driven through WebDriver BiDi. Playwright 1.65 and later send a command that Firefox 157 lacks.
import { mkdtemp, readdir, readFile, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { firefox } from 'playwright-for-firefox';
import { test as base, expect } from '../support/fixtures.ts';

export { expect };

export const test = base.extend({
  downloadsPath: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
    async ({}, use) => {
      const folder = await mkdtemp(join(tmpdir(), 'toolwright-downloads-'));
      await use(folder);
      await rm(folder, { recursive: true, force: true });
    },
    { scope: 'worker' },
  ],

  /** Waits for a JSON file whose name starts so. Playwright's download event does not come from every Firefox. */
  downloaded: ({ downloadsPath }, use) =>
    use(async (start) => {
      async function read() {
        const name = (await readdir(downloadsPath)).find(
          (file) => file.startsWith(start) && file.endsWith('.json'),
        );
        return JSON.parse(await readFile(join(downloadsPath, name), 'utf8'));
      }
      await expect(read).toPass({ timeout: 30_000 });
      return read();
    }),

  browser: [
    async ({ downloadsPath }, use) => {
      const browser = await firefox.launch({
        channel: 'moz-firefox',
        downloadsPath,
        executablePath: process.env.FIREFOX,
        // Nothing in a test may leave this machine.
        firefoxUserPrefs: { 'network.dns.disabled': true },
      });
      await use(browser);
      await browser.close();
    },
    { scope: 'worker' },
  ],

  context: async ({ browser, viewport, actionTimeout }, use) => {
    const context = await browser.newContext({ viewport });
    context.setDefaultTimeout(actionTimeout);
    await use(context);
    await context.close();
  },

  page: async ({ context }, use) => use(await context.newPage()),
});
