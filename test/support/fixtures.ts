import { test as base, expect } from '@playwright/test';
import { isDeepStrictEqual } from 'node:util';
import { serveApi } from './api.ts';
import { newProfile, ReusedProfile } from './profiles.ts';
import { Screen } from './screen.ts';
import { serveSite } from './site.ts';

export { expect };

const DEFAULT_OPTIONS = {
  hasTouch: false,
  permissions: undefined,
  locale: 'en-US',
  timezoneId: undefined,
  colorScheme: 'light',
};

const visit = (tab, url) => (tab.url() === 'about:blank' ? Screen.open(tab, url) : Screen.start(tab, url));

export const test = base.extend({
  /** The options of the profile that tests take turns in. A test that sets another gets a new profile. */
  reusedOptions: [undefined, { option: true }],

  /** Holds the reused profile between tests. */
  lastProfile: [
    async ({ browser }, use) => {
      const last = { profile: undefined };
      await use(last);
      if (browser.isConnected()) await last.profile?.context.close();
    },
    { scope: 'worker' },
  ],

  /** The options that a test is likely to set, which are fixed once a profile is made. */
  profileOptions: (
    { serviceWorkers, viewport, hasTouch, permissions, locale, timezoneId, colorScheme, reducedMotion },
    use,
  ) =>
    use({
      serviceWorkers,
      viewport,
      hasTouch,
      permissions,
      locale,
      timezoneId,
      colorScheme,
      reducedMotion,
    }),

  /** Undefined for a test that needs a new one. */
  reusedProfile: async ({ browser, site, lastProfile, profileOptions, reusedOptions }, use, testInfo) => {
    const fits = reusedOptions && isDeepStrictEqual(profileOptions, { ...DEFAULT_OPTIONS, ...reusedOptions });
    if (!fits) return use(undefined);
    const profile = lastProfile.profile ?? (await ReusedProfile.open(browser, site));
    lastProfile.profile = undefined;
    await use(profile);
    if (await profile.reset({ hasPassed: testInfo.status === 'passed' })) lastProfile.profile = profile;
    else await profile.context.close();
  },

  context: async ({ browser, reusedProfile }, use) => {
    if (reusedProfile) return use(reusedProfile.context);
    const context = await newProfile(browser);
    await use(context);
    await context.close();
  },

  page: async ({ context, reusedProfile }, use) =>
    use(await (reusedProfile?.reusedTab() ?? context.newPage())),

  /** Gives the function that watches a tab. An exception in it fails the test. */
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  watch: async ({}, use) => {
    const errors = [];
    await use((page) => page.on('pageerror', (error) => errors.push(error.message)));
    expect(errors).toEqual([]);
  },

  /** Gives a blank tab of the same profile, for a second tab of the app or for a test that changes its page. */
  newTab: ({ context, reusedProfile, watch }, use) =>
    use(async () => watch(await (reusedProfile?.newTab() ?? context.newPage()))),

  /** Loads the app anew in such a tab, for a test of loading or closing, or of what a page remembers. */
  loadTab: ({ newTab, site }, use) => use(async (url = site.url) => Screen.open(await newTab(), url)),

  /** Opens the app in one more tab, where it is likely to be loaded already. */
  openTab: ({ context, reusedProfile, site, watch }, use) =>
    use(async (url = site.url) => {
      expect(url.split('#')[0], 'Another site needs loadTab').toBe(site.url);
      return visit(watch(await (reusedProfile?.reusedTab() ?? context.newPage())), url);
    }),

  /** A blank tab in a profile of its own, for another person or for a test that sets the clock or the quota. */
  ownProfile: async ({ browser, watch }, use) => {
    const profile = await newProfile(browser);
    await use(watch(await profile.newPage()));
    await profile.close();
  },

  site: [
    // eslint-disable-next-line no-empty-pattern -- As above.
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

  /** A first visit, with nothing stored. */
  app: async ({ page, site, watch }, use) => use(await visit(watch(page), site.url)),

  /**
   * One long-lived page for tests that store nothing, which saves each a start of Python. Its locale and time zone
   * must not reach the tools.
   */
  shared: [
    async ({ browser, site }, use) => {
      const context = await newProfile(browser, {
        locale: 'tr-TR',
        timezoneId: 'Asia/Kathmandu',
        serviceWorkers: 'block',
      });
      const app = await Screen.open(await context.newPage(), site.url);
      // The site answers "not found" for every package.
      await app.api('setRegistries', { npm: site.origin, pypi: site.origin, pyodide: site.origin });
      await use(app);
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
