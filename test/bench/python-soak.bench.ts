// Thousands of mixed runs of one Python tool: none may crash or find what another left, and memory must stay flat.
import { execFileSync } from 'node:child_process';
import fc from 'fast-check';
import { expect, test } from '../support/fixtures.ts';
import { CHEAP_KINDS, mixedTool, runMixed } from '../support/python-runs.ts';

const RUNS_PER_ROUND = 500;
const ROUNDS = 10;
/** Chromium takes a few seconds to let go of a terminated worker. */
const SETTLING_MS = 5000;

/** In a hundred runs there is one time-out, and one other run that ends its worker. */
function kindsOf(round) {
  const cheap = fc.sample(fc.constantFrom(...CHEAP_KINDS), {
    seed: round,
    numRuns: RUNS_PER_ROUND,
    unbiased: true,
  });
  const costly = { 30: round % 2 ? 'abandons' : 'overwrites', 60: 'spins' };
  return cheap.map((kind, index) => costly[index % 100] ?? kind);
}

/** The resident memory of the processes that hold the page and its sandbox. */
async function memoryMb(browser, page) {
  await page.waitForTimeout(SETTLING_MS);
  const session = await browser.newBrowserCDPSession();
  const { processInfo } = await session.send('SystemInfo.getProcessInfo');
  const ids = processInfo.filter(({ type }) => type === 'renderer').map(({ id }) => id);
  const kilobytes = execFileSync('ps', ['-o', 'rss=', '-p', ids.join()], { encoding: 'utf8' });
  return kilobytes.match(/\d+/g).reduce((sum, size) => sum + size / 1024, 0);
}

async function runRounds(browser, page, kindsOfRound) {
  const tool = mixedTool(2000);
  const found = new Set();
  let early;
  for (let round = 0; round < ROUNDS; round++) {
    const result = await runMixed(page, tool, kindsOfRound(round));
    expect(result.wrong).toEqual([]);
    for (const text of result.found) found.add(text);
    early ??= await memoryMb(browser, page);
  }
  const late = await memoryMb(browser, page);
  console.log(
    `\nMemory after 5,000 runs: ${late.toFixed(0)} MB; after 500: ${early.toFixed(0)} MB; ratio ${(late / early).toFixed(2)}`,
  );
  expect([...found]).toHaveLength(1);
  expect(late / early).toBeLessThanOrEqual(1.2);
}

test.setTimeout(900_000);

test('5,000 mixed Python runs with 50 time-outs', ({ app, browser }) =>
  runRounds(browser, app.page, kindsOf));

test('5,000 mixed Python runs in one worker', ({ app, browser }) =>
  runRounds(browser, app.page, (round) =>
    kindsOf(round).map((kind) => (CHEAP_KINDS.includes(kind) ? kind : 'plain')),
  ));
