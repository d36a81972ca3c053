// Everyday actions in a large library. Each figure is the work of the page's main thread for one action.
import { expect, test } from '../support/fixtures.ts';
import { Screen } from '../support/screen.ts';
import { js } from '../support/tools.ts';
import { busyMs, median, report } from './measure.ts';

const WORDS = 'order invoice weather customer ticket price stock route payment report message'.split(' ');
const KEYS = 'order_list';
const KEY_DELAY_MS = 80;
/** Long enough for what follows an action, such as saving and advice, to count. */
const SETTLING_MS = 600;

function toolsOf(length) {
  return Array.from({ length }, (_, n) => {
    const [one, other] = [WORDS[n % WORDS.length], WORDS[(n >> 4) % WORDS.length]];
    const description = `Returns the ${one} of ${other} number ${n}, with its status and date.`;
    return js('return 1', {}, { name: `get_${one}_${n}`, description });
  });
}

async function keyMs({ page }, field) {
  await field.click();
  await page.keyboard.press('End');
  const ms = await median(5, () =>
    busyMs(page, async () => {
      await page.keyboard.type(KEYS, { delay: KEY_DELAY_MS });
      await page.waitForTimeout(SETTLING_MS);
      for (let n = 0; n < KEYS.length; n++) await page.keyboard.press('Backspace', { delay: KEY_DELAY_MS });
      await page.waitForTimeout(SETTLING_MS);
    }),
  );
  return ms / (2 * KEYS.length);
}

/** Goes round more tools than are kept open, so that each is read from the database. */
async function switchMs(app) {
  const rows = app.list.getByRole('link');
  await rows.last().press('Home');
  let turn = 0;
  return median(15, async () => {
    const row = rows.nth(1 + (turn++ % 8));
    await row.hover();
    const ms = await busyMs(app.page, async () => {
      await app.page.mouse.down();
      await app.page.mouse.up();
      await app.page.waitForTimeout(SETTLING_MS);
    });
    await expect(row).toHaveAttribute('aria-current', 'page');
    return ms;
  });
}

test('a library of 10,000 tools', async ({ browser, site }) => {
  async function measure(size) {
    const app = await Screen.open(await browser.newPage(), site.url);
    await app.api('save', toolsOf(size));
    const figures = {
      'A key in search': await keyMs(app, app.page.getByRole('searchbox')),
      'Switching tools': await switchMs(app),
      'A key in the code': await keyMs(app, app.editor()),
      'A key in the description': await keyMs(app, app.description),
      'A key in the name': await keyMs(app, app.name),
    };
    await app.page.close();
    return figures;
  }
  const few = await measure(10);
  for (const [action, ms] of Object.entries(await measure(10_000)))
    report(`${action}, with 10,000 tools`, ms, ['With 10', few[action]], { target: 2 });
});
