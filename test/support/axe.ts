import { expect } from '@playwright/test';
import { readFileSync } from 'node:fs';

const AXE = readFileSync(new URL(import.meta.resolve('axe-core/axe.min.js')), 'utf8');

export async function expectNoSeriousFindings({ page }, screen, options = {}) {
  // Once for each page, since loading it takes as long as a scan.
  if (!(await page.evaluate(() => 'axe' in window))) await page.evaluate(AXE);
  const violations = await page.evaluate(
    async (settings) => (await window.axe.run(settings)).violations,
    // The one frame is the sandbox, which shows nothing.
    { iframes: false, resultTypes: ['violations'], ...options },
  );
  const serious = violations.filter(({ impact }) => impact === 'serious' || impact === 'critical');
  expect(
    serious.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`)),
    screen,
  ).toEqual([]);
}

/** Only colours differ in the dark. The page must have reduced motion, as in test/browser, or they would be caught changing. */
export async function expectNoneInEitherTheme(app, screen) {
  await expectNoSeriousFindings(app, screen);
  await app.page.emulateMedia({ colorScheme: 'dark' });
  await expectNoSeriousFindings(app, `${screen}, dark`, {
    runOnly: ['color-contrast', 'link-in-text-block'],
  });
  await app.page.emulateMedia({ colorScheme: 'light' });
}
