// What the language services cost. EARLIER_BUILD may name the dist/ of another commit, to compare with.
import { createServer } from 'vite';
import { expect, test } from '../support/fixtures.ts';
import { Screen } from '../support/screen.ts';
import { serveSite } from '../support/site.ts';
import { py, toolIn } from '../support/tools.ts';
import { busyMs, elapsedMs, middleOf, report } from './measure.ts';

const KEY_DELAY_MS = 80;
const SETTLING_MS = 1500;
/** The editor's own wait for a pause in typing. */
const PAUSE_MS = 300;
const INPUTS = { orders: { type: 'array', items: { type: 'number' } } };
const sixty = (block) => Array.from({ length: 60 }, (_, n) => block(n)).join('');

/** Each has 300 lines. */
const TOOLS = {
  TypeScript: toolIn(
    'typescript',
    sixty(
      (n) =>
        `export function total${n}(rate: number) {\n  const kept = orders.filter((price) => price > ${n});\n  return kept.map((price) => (price * rate).toFixed(2));\n}\n\n`,
    ),
    INPUTS,
  ),
  Python: py(
    sixty(
      (n) =>
        `def total${n}(rate: float):\n    kept = [price for price in orders if price > ${n}]\n    return sorted(round(price * rate, 2) for price in kept)\n\n\n`,
    ),
    INPUTS,
  ),
};

async function open(browser, site, tool, { hasServices = true } = {}) {
  const page = await browser.newPage();
  if (!hasServices) await page.route(/(typescript|python|pyright)\.worker-/, (route) => route.abort());
  const app = await Screen.open(page, site.url);
  await app.load(tool);
  return app;
}

/** Gives both builds' figures, taken by turns. */
async function byTurns(count, [ours, theirs], measure) {
  const samples = [[], []];
  for (let turn = 0; turn < count; turn++) {
    samples[0].push(await measure(ours));
    samples[1].push(await measure(theirs));
  }
  return samples.map(middleOf);
}

async function baseline() {
  const site = await serveSite();
  const { EARLIER_BUILD } = process.env;
  if (EARLIER_BUILD) site.publish(EARLIER_BUILD);
  return { site, hasServices: false, name: EARLIER_BUILD ? 'The earlier build' : 'With no language service' };
}

for (const [language, tool] of Object.entries(TOOLS)) {
  test(`a key in ${language}`, async ({ browser, site }) => {
    const other = await baseline();
    const apps = [await open(browser, site, tool), await open(browser, other.site, tool, other)];
    for (const app of apps) await app.editor().press('ControlOrMeta+End');
    await expect(apps[0].page.getByText('No problems')).toBeVisible();
    const keys = 'found = total7(orders[0])';
    const [ours, theirs] = await byTurns(7, apps, ({ page }) =>
      busyMs(page, async () => {
        await page.keyboard.type(keys, { delay: KEY_DELAY_MS });
        await page.waitForTimeout(SETTLING_MS);
        for (let n = 0; n < keys.length; n++) await page.keyboard.press('Backspace', { delay: KEY_DELAY_MS });
        await page.waitForTimeout(SETTLING_MS);
      }).then((ms) => ms / (2 * keys.length)),
    );
    report(`A key in ${language}`, ours, [other.name, theirs], { target: 1.2 });
    for (const app of apps) await app.page.close();
    other.site.close();
  });

  test(`marks in ${language}`, async ({ browser, site }) => {
    const vite = await createServer({
      configFile: false,
      server: { middlewareMode: true, ws: false },
      optimizeDeps: { noDiscovery: true },
    });
    const { marksOf } = await vite.ssrLoadModule('/test/support/language.ts');
    const app = await open(browser, site, tool);
    const { page } = app;
    await app.editor().press('ControlOrMeta+End');
    await expect(page.getByText('No problems')).toBeVisible();
    await marksOf(tool);

    let mistakes = 0;
    async function inPage() {
      await page.waitForTimeout(SETTLING_MS);
      const count = `${++mistakes} error`;
      await page.evaluate((text) => {
        addEventListener('input', () => (window.typedAt = performance.now()), { once: true, capture: true });
        const bar = document.querySelector('[aria-label=Editor]');
        window.marked = new Promise((resolve) => {
          const observer = new MutationObserver(
            () => bar.textContent.includes(text) && resolve(performance.now() - window.typedAt),
          );
          observer.observe(bar, { subtree: true, childList: true, characterData: true });
        });
      }, count);
      await page.keyboard.insertText('nothing; ');
      return (await page.evaluate(() => window.marked)) - PAUSE_MS;
    }
    async function inNode() {
      await page.waitForTimeout(SETTLING_MS);
      const source = tool.source + 'nothing; '.repeat(mistakes);
      return elapsedMs(async () => expect(await marksOf({ ...tool, source })).toHaveLength(mistakes));
    }
    const [ours, theirs] = await byTurns(15, [inPage, inNode], (measure) => measure());
    report(`Marks after a pause, in ${language}`, ours, ['The same service in Node', theirs], { target: 2 });
    await Promise.all([page.close(), vite.close()]);
  });

  test(`a first result in ${language}, after an edit`, async ({ browser, site }) => {
    const other = await baseline();
    const [ours, theirs] = await byTurns(21, [{ site }, other], async (build) => {
      const app = await open(browser, build.site, { ...tool, source: 'return 1', inputSchema: {} }, build);
      const ms = await elapsedMs(async () => {
        await app.setText('return 41 + 1');
        await app.page.keyboard.press('ControlOrMeta+Enter');
        await app.page.waitForFunction(() =>
          document.querySelector('[aria-label=Answer]')?.textContent.includes('42'),
        );
      });
      await app.page.close();
      return ms;
    });
    report(`A first result in ${language}, after an edit`, ours, [other.name, theirs], { target: 1.1 });
    other.site.close();
  });
}
