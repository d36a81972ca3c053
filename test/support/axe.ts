import AxeBuilder from '@axe-core/playwright';
import { expect } from '@playwright/test';

export async function expectNoSeriousFindings(app, screen, options = {}) {
  // Legacy mode, because the other one waits on the sandbox's frame, which runs no foreign script.
  const { violations } = await new AxeBuilder({ page: app.page })
    .setLegacyMode()
    .options({ iframes: false, resultTypes: ['violations'], ...options })
    .analyze();
  const serious = violations.filter(({ impact }) => impact === 'serious' || impact === 'critical');
  expect(
    serious.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`)),
    screen,
  ).toEqual([]);
}

/** Only colours differ in the dark. The page must have reduced motion, or they would be caught changing. */
export async function expectNoneInEitherTheme(app, screen) {
  await expectNoSeriousFindings(app, screen);
  await app.page.emulateMedia({ colorScheme: 'dark' });
  await expectNoSeriousFindings(app, `${screen}, dark`, {
    runOnly: ['color-contrast', 'link-in-text-block'],
  });
  await app.page.emulateMedia({ colorScheme: 'light' });
}
