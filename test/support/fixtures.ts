import { test as base, expect } from '@playwright/test';
import { serveApi } from './api.ts';
import { lendSnapshot } from './python-snapshot.ts';
import { Screen } from './screen.ts';
import { serveSite } from './site.ts';

export { expect };

export const test = base.extend({
  /** Off for a test of Python's first start, or of how its snapshot is kept. */
  borrowsSnapshot: [true, { option: true }],

  context: async ({ context, borrowsSnapshot }, use) => {
    if (borrowsSnapshot) await lendSnapshot(context);
    await use(context);
  },

  site: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
    async ({}, use) => {
      const site = await serveSite();
      await use(site);
      site.close();
    },
    { scope: 'worker' },
  ],

  /** A site that no other test shares, for one that breaks or changes it. */
  // eslint-disable-next-line no-empty-pattern -- As above.
  ownSite: async ({}, use) => {
    const site = await serveSite();
    await use(site);
    site.close();
  },

  // eslint-disable-next-line no-empty-pattern -- As above.
  api: async ({}, use) => {
    const api = await serveApi();
    await use(api);
    api.close();
  },

  /** A first visit in a new profile. An exception in the page fails the test. */
  app: async ({ page, site }, use) => {
    const errors = [];
    page.on('pageerror', (error) => errors.push(error.message));
    await use(await Screen.open(page, site.url));
    expect(errors).toEqual([]);
  },

  /**
   * One long-lived page for tests that store nothing, which saves each a start of Python. Its locale and time zone
   * must not reach the tools.
   */
  shared: [
    async ({ browser, site }, use) => {
      const context = await browser.newContext({
        locale: 'tr-TR',
        timezoneId: 'Asia/Kathmandu',
        serviceWorkers: 'block',
      });
      await lendSnapshot(context);
      await use(await Screen.open(await context.newPage(), site.url));
      await context.close();
    },
    { scope: 'worker' },
  ],

  /** `toolwright.run` on the shared page. */
  run: [
    ({ shared }, use) => use((tool, values = {}, options = {}) => shared.api('run', tool, values, options)),
    { scope: 'worker' },
  ],
});
