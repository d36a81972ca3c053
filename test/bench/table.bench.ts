// Prints figures from one run, to be read as ratios. It asserts results, never times.
import { expect, test } from '../support/fixtures.ts';
import { js } from '../support/tools.ts';

/** From the paste to the last result. */
async function measure(app, count) {
  const rows = Array.from({ length: count }, (_, n) => `${n},item ${n}`);
  const total = count.toLocaleString('en-US');
  await app.page.evaluate(() => (window.longestTask = 0));
  const started = performance.now();
  await app.paste(app.dialog, ['n,label', ...rows].join('\n'));
  await app.button(`Run ${total} rows`).click();
  await app.dialog.getByText(`${total} OK`).waitFor({ timeout: 280_000 });
  return { ms: performance.now() - started, pause: await app.page.evaluate(() => window.longestTask) };
}

test('a table of 10,000 rows', async ({ app }) => {
  await app.load(js('return { next: n + 1, label }', { n: 'integer', label: 'string' }));
  await app.button('Run on a table').click();
  await app.dialog.waitFor();
  await app.page.evaluate(() => {
    new PerformanceObserver((tasks) => {
      for (const { duration } of tasks.getEntries())
        window.longestTask = Math.max(window.longestTask, duration);
    }).observe({ type: 'longtask' });
  });
  await measure(app, 500);
  const few = await measure(app, 1000);
  const many = await measure(app, 10_000);
  console.log(
    `\n10,000 rows: ${many.ms.toFixed(0)} ms; 1,000 rows: ${few.ms.toFixed(0)} ms; ratio ${(many.ms / few.ms).toFixed(1)}`,
    `\nLongest pause of the page: ${many.pause} ms; share of the whole run ${(many.pause / many.ms).toFixed(3)}`,
  );

  const { text } = await app.download(() => app.button('Download JSON Lines').click());
  const lines = text.trim().split('\n');
  expect(lines.map((line) => JSON.parse(line).output.next)).toEqual(
    Array.from({ length: 10_000 }, (_, n) => n + 1),
  );
});
