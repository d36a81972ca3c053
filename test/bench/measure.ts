import { test } from '@playwright/test';
import { execFileSync } from 'node:child_process';

export function report(work, value, [baseline, baselineValue], { unit = 'ms', target } = {}) {
  const description = JSON.stringify({ work, value, baseline, baselineValue, unit, target });
  test.info().annotations.push({ type: 'figure', description });
}

export async function median(count, measure) {
  const samples = [];
  for (let index = 0; index < count; index++) samples.push(await measure());
  return middleOf(samples);
}

export function middleOf(samples) {
  return samples.toSorted((a, b) => a - b)[samples.length >> 1];
}

export async function elapsedMs(work) {
  const started = performance.now();
  await work();
  return performance.now() - started;
}

/** With no environment, `python3` is the system's own and not a version manager's slow shim. */
export function processMs(program, ...values) {
  return median(21, () => elapsedMs(() => execFileSync(program, values, { env: {} })));
}

/** How long the page's main thread works during `work`. Unlike the time to the next frame, it has no floor. */
export async function busyMs(page, work) {
  const session = await page.context().newCDPSession(page);
  await session.send('Performance.enable', { timeDomain: 'threadTicks' });
  const read = async () =>
    (await session.send('Performance.getMetrics')).metrics.find(({ name }) => name === 'TaskDuration').value;
  const before = await read();
  await work();
  const seconds = (await read()) - before;
  await session.detach();
  return seconds * 1000;
}

/** The longest task of the page during `work`, or 0 if none took 50 ms. */
export async function longestPauseMs(page, work) {
  await page.evaluate(() => {
    window.longestTask = 0;
    new PerformanceObserver((tasks) => {
      for (const { duration } of tasks.getEntries())
        window.longestTask = Math.max(window.longestTask, duration);
    }).observe({ type: 'longtask' });
  });
  await work();
  return page.evaluate(() => window.longestTask);
}

/** What the page's script holds after a collection. */
export async function heapMb(page) {
  const session = await page.context().newCDPSession(page);
  await session.send('HeapProfiler.collectGarbage');
  const { usedSize, backingStorageSize } = await session.send('Runtime.getHeapUsage');
  await session.detach();
  return (usedSize + backingStorageSize) / 2 ** 20;
}

/** The resident memory of the processes that hold the page and its sandbox. */
export async function residentMb(browser) {
  const session = await browser.newBrowserCDPSession();
  const { processInfo } = await session.send('SystemInfo.getProcessInfo');
  const ids = processInfo.filter(({ type }) => type === 'renderer').map(({ id }) => id);
  const kilobytes = execFileSync('ps', ['-o', 'rss=', '-p', ids.join()], { encoding: 'utf8' });
  return kilobytes.match(/\d+/g).reduce((sum, size) => sum + size / 1024, 0);
}
