import { test as base, expect } from '@playwright/test';
import { serveApi } from './api.ts';
import { Screen } from './screen.ts';
import { serveSite } from './site.ts';

export { expect };

export const test = base.extend({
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

  /** `toolwright.run` on one long-lived page, whose locale and time zone must not reach the tools. */
  run: [
    async ({ browser, site }, use) => {
      const context = await browser.newContext({
        locale: 'tr-TR',
        timezoneId: 'Asia/Kathmandu',
        serviceWorkers: 'block',
      });
      const app = await Screen.open(await context.newPage(), site.url);
      await use((tool, values = {}, options = {}) => app.api('run', tool, values, options));
      await context.close();
    },
    { scope: 'worker' },
  ],
});
