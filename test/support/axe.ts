import { expect } from '@playwright/test';
import { readFileSync } from 'node:fs';

const AXE = readFileSync(new URL(import.meta.resolve('axe-core/axe.min.js')), 'utf8');

/** Scans the uppermost dialog if one is open, since all else is then inert. `within` is a selector that narrows it. */
export async function expectNoSeriousFindings(app, screen, { within = 'html', ...options } = {}) {
  // Once for each page, since loading it takes as long as a scan.
  if (!(await app.inPage(() => 'axe' in window))) await app.inPage(AXE);
  const violations = await app.inPage(
    async ([selector, settings]) => {
      const dialog = [...document.querySelectorAll('dialog:modal')].at(-1);
      return (await window.axe.run(dialog ?? selector, settings)).violations;
    },
    // The one frame is the sandbox, which shows nothing.
    [within, { iframes: false, resultTypes: ['violations'], preload: false, ...options }],
  );
  const serious = violations.filter(({ impact }) => impact === 'serious' || impact === 'critical');
  expect(
    serious.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`)),
    screen,
  ).toEqual([]);
}

/** Only colours differ in the dark. The page must have reduced motion, as in test/browser, or they would be caught changing. */
export async function expectNoneInEitherTheme(app, screen, within) {
  await expectNoSeriousFindings(app, screen, { within });
  await app.page.emulateMedia({ colorScheme: 'dark' });
  await expectNoSeriousFindings(app, `${screen}, dark`, {
    within,
    runOnly: ['color-contrast', 'link-in-text-block'],
  });
  await app.page.emulateMedia({ colorScheme: 'light' });
}
