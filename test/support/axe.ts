import AxeBuilder from '@axe-core/playwright';
import { expect } from '@playwright/test';

export async function expectNoSeriousFindings(app, screen) {
  // Legacy mode, because the other one waits on the sandbox's frame, which runs no foreign script.
  const { violations } = await new AxeBuilder({ page: app.page })
    .setLegacyMode()
    .options({ iframes: false })
    .analyze();
  const serious = violations.filter(({ impact }) => impact === 'serious' || impact === 'critical');
  expect(
    serious.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`)),
    screen,
  ).toEqual([]);
}
