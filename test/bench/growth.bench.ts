// Ten times as much of each thing that can grow, each size in a new profile.
import { expect, test } from '../support/fixtures.ts';
import { packageOf, serveNpm } from '../support/npm-registry.ts';
import { Screen } from '../support/screen.ts';
import { js } from '../support/tools.ts';
import { elapsedMs, heapMb, longestPauseMs, report } from './measure.ts';

const count = (number) => number.toLocaleString('en-US');

async function importTools(app, size) {
  const tools = Array.from({ length: size }, (_, n) =>
    js('return n + 1', { n: 'integer' }, { name: `t${size}_${n}` }),
  );
  await app.pickFiles({ name: 'all.json', text: JSON.stringify({ formatVersion: 1, tools }) });
  await app.button(`Import ${count(size)} tools`).click({ timeout: 280_000 });
  await app.dialog.waitFor({ state: 'hidden', timeout: 280_000 });
}

async function recordTraces(app, size) {
  await app.goTo('Tools');
  await app.run();
  await app.page.evaluate(async (runs) => {
    const answer = document.querySelector('[aria-label=Answer] [role=status]');
    for (let run = 1; run < runs; run++) {
      const shown = new Promise((resolve) =>
        new MutationObserver((_, observer) => resolve(observer.disconnect())).observe(answer, {
          childList: true,
        }),
      );
      dispatchEvent(new KeyboardEvent('keydown', { key: 'Enter', ctrlKey: true }));
      await shown;
      await new Promise((resolve) => setTimeout(resolve));
    }
  }, size);
  await app.goTo('Traces');
  await app.page.getByText(/traces shown/).waitFor();
}

async function openTable(app) {
  await app.load(js('return { next: n + 1, label }', { n: 'integer', label: 'string' }));
  await app.button('Run on a table').click();
  await app.dialog.waitFor();
}

async function runRows(app, size) {
  await app.paste(
    app.dialog,
    ['n,label', ...Array.from({ length: size }, (_, n) => `${n},item ${n}`)].join('\n'),
  );
  await app.button(`Run ${count(size)} rows`).click();
  await app.dialog.getByText(`${count(size)} OK`).waitFor({ timeout: 280_000 });
}

function openMaker(app) {
  const source = 'return Array.from({ length: items }, (_, id) => ({ id, text: "x".repeat(90) }))';
  return app.load(js(source, { items: 'integer' }));
}

async function showResult(app, size) {
  await app.field('items').fill(String(size));
  await app.run();
  await expect(app.answer).toContainText(`${count(size)} items`);
}

const numbers = (size) => Array.from({ length: size }, (_, n) => n);
/** About 2 kB of code. */
const FILLER = numbers(40)
  .map((n) => `function helper${n}(text) { return text.repeat(${n}); }`)
  .join('\n');
const sumOf = (specifiers) =>
  `return [${specifiers.map((each) => `require("${each}")`).join()}].reduce((a, b) => a + b)`;

async function useFiles(app, size) {
  const paths = numbers(size).map((n) => `lib${size}/part${n % 20}/module${n}.js`);
  const files = Object.fromEntries(paths.map((path) => [path, `${FILLER}\nmodule.exports = 1`]));
  const source = sumOf(paths.map((path) => `./${path}`));
  await app.load(
    js(source, {}, { name: `files_${size}`, description: 'Counts.', files, limits: { timeoutMs: 60_000 } }),
  );
  expect(await app.runForModel()).toBe(String(size));
  await app.publish();
  await app.goTo('Files');
  await app.page.getByRole('link', { name: `lib${size}`, exact: true }).waitFor();
  await app.goTo('Tools');
}

async function usePackages(app, size) {
  const names = numbers(size).map((n) => `p${size}-${n}`);
  const files = { 'index.js': `${FILLER}\nmodule.exports = 1` };
  const registry = await serveNpm(names.map((name) => packageOf(name, '1.0.0', { files })));
  await app.api('setRegistries', { npm: registry.origin });
  await app.load(js(sumOf(names), {}, { name: `packages_${size}`, packages: names }));
  expect(await app.runForModel()).toBe(String(size));
  registry.close();
}

test('Redacting a result', async ({ app }) => {
  const secrets = Object.fromEntries(
    Array.from({ length: 20 }, (_, n) => [`KEY_${n}`, `secret-value-${n}-end`]),
  );
  secrets.LONG = Array.from({ length: 8000 }, (_, n) => (n * 7919).toString(36)).join('');
  const line = '`${"line\\n100% ".repeat(7)}${env.KEY_0}`';
  const tool = js(`return Array.from({ length: items }, () => ${line})`, { items: 'integer' });
  const measure = (items) =>
    elapsedMs(async () => {
      const isRedacted = await app.page.evaluate(
        async (given) => (await window.toolwright.run(...given)).output.at(-1).endsWith('[secret KEY_0]'),
        [tool, { items }, { secrets }],
      );
      expect(isRedacted).toBe(true);
    });
  await measure(20);
  const few = await measure(5000);
  report('Redacting 21 secrets in 50,000 items (5 MB)', await measure(50_000), ['5,000', few], {
    target: 12,
  });
});

for (const { work, size, prepare, grow } of [
  { work: 'Importing # tools', size: 10_000, grow: importTools },
  { work: 'Saving, running and publishing a tool with # files', size: 1500, grow: useFiles },
  { work: 'Downloading, bundling and running # packages', size: 400, grow: usePackages },
  { work: 'Recording and listing # traces', size: 2000, grow: recordTraces },
  { work: 'Running # table rows', size: 10_000, prepare: openTable, grow: runRows },
  { work: 'Showing a result of # items (11 MB)', size: 100_000, prepare: openMaker, grow: showResult },
]) {
  test(work, async ({ browser, site }) => {
    async function measure(amount) {
      const app = await Screen.open(await browser.newPage(), site.url);
      await prepare?.(app);
      // Loads the code, which would otherwise flatter the larger size.
      await grow(app, 20);
      const before = await heapMb(app.page);
      let ms;
      const pause = await longestPauseMs(
        app.page,
        async () => (ms = await elapsedMs(() => grow(app, amount))),
      );
      const mb = (await heapMb(app.page)) - before;
      await app.page.close();
      return { ms, mb, pause };
    }
    const few = await measure(size / 10);
    const many = await measure(size);
    const baseline = count(size / 10);
    report(work.replace('#', count(size)), many.ms, [baseline, few.ms], { target: 12 });
    report('… the memory that it adds', many.mb, [baseline, few.mb], { unit: 'MB', target: 12 });
    report('… its longest pause', many.pause, ['Its whole time', many.ms]);
  });
}
