// Prints each figure beside a baseline from the same run. It asserts results, never times.
import { execFileSync } from 'node:child_process';
import { expect, test } from '../support/fixtures.ts';
import { js, py } from '../support/tools.ts';

const NEXT = ['return n + 1', { n: 'integer' }];

async function median(count, measure) {
  const samples = [];
  for (let index = 0; index < count; index++) samples.push(await measure());
  return samples.sort((a, b) => a - b)[count >> 1];
}

function processMs(program, ...values) {
  return median(21, () => {
    const started = performance.now();
    execFileSync(program, values, { env: {} });
    return performance.now() - started;
  });
}

function report(work, ms, baseline, baselineMs) {
  console.log(
    `\n${work}: ${ms.toFixed(1)} ms; ${baseline}: ${baselineMs.toFixed(1)} ms; ratio ${(ms / baselineMs).toFixed(3)}`,
  );
}

/** Runs follow each other at once, so that cleaning up after one counts towards the next. */
async function meanRunMs(app, tool, count) {
  const { ms, sum } = await app.page.evaluate(
    async ([subject, runs]) => {
      const started = performance.now();
      let total = 0;
      for (let n = 0; n < runs; n++) total += (await window.toolwright.run(subject, { n })).output - n;
      return { ms: (performance.now() - started) / runs, sum: total };
    },
    [tool, count],
  );
  expect(sum).toBe(count);
  return ms;
}

const ZOD_TOOL = `import { createTool, z } from '@kikoyu/core';
createTool({ name: 'next', parameters: z.object({ n: z.int() }), execute: ({ n }) => n + 1 });`;

for (const [kind, source] of Object.entries({ JavaScript: NEXT[0], Zod: ZOD_TOOL })) {
  test(`a warm ${kind} call`, async ({ app }) => {
    const tool = js(source, NEXT[1]);
    await meanRunMs(app, tool, 200);
    const ours = await median(5, () => meanRunMs(app, tool, 200));
    report(`Warm ${kind} call`, ours, 'a node process', await processMs(process.execPath, '-e', '0'));
  });
}

for (const [kind, imports] of [
  ['Python call', 'import json'],
  ['Python call with imports', 'import csv, statistics, urllib.request'],
]) {
  test(`a warm ${kind}`, async ({ app }) => {
    const tool = py(`${imports}\n${NEXT[0]}`, NEXT[1]);
    await meanRunMs(app, tool, 200);
    const ours = await median(5, () => meanRunMs(app, tool, 200));
    // With no environment, this is the system's own python3 and not a version manager's slow shim.
    report(`Warm ${kind}`, ours, 'a python3 process', await processMs('python3', '-c', imports));
  });
}

test('first Python calls', async ({ app }) => {
  let edits = 0;
  const once = () => meanRunMs(app, py(`${NEXT[0]} # ${edits++}`, NEXT[1]), 1);
  const baseline = ['the first on a first visit', await once()];
  report(
    'First Python call after an edit',
    await median(5, () => app.page.waitForTimeout(2000).then(once)),
    ...baseline,
  );
  report(
    'First Python call on a return visit',
    await median(3, () => app.page.reload().then(once)),
    ...baseline,
  );
});

test('the page during a large result', async ({ app }) => {
  await app.load(js('return Array.from({ length: 1e5 }, (_, id) => ({ id, text: "x".repeat(90) }))'));
  await app.page.evaluate(() => {
    window.longestTask = 0;
    new PerformanceObserver((tasks) => {
      for (const { duration } of tasks.getEntries())
        window.longestTask = Math.max(window.longestTask, duration);
    }).observe({ type: 'longtask' });
  });
  const started = performance.now();
  await app.run();
  const whole = performance.now() - started;
  await app.tab('Model sees').click();
  report(
    'Longest pause of the page for an 11 MB result',
    await app.page.evaluate(() => window.longestTask),
    'the whole run',
    whole,
  );
});

test('search among many tools', async ({ app }) => {
  async function searchMs(count) {
    await app.page.evaluate(
      ([tool, length]) =>
        window.toolwright.save(Array.from({ length }, (_, n) => ({ ...tool, name: `tool_${n}` }))),
      [js(''), count],
    );
    let turn = 0;
    return median(21, () =>
      app.page.getByRole('searchbox').evaluate(
        async (input, query) => {
          await new Promise(requestAnimationFrame);
          const started = performance.now();
          input.value = query;
          input.dispatchEvent(new Event('input', { bubbles: true }));
          await new Promise(requestAnimationFrame);
          return performance.now() - started;
        },
        `tool_${turn++ % 10}`,
      ),
    );
  }
  const few = await searchMs(10);
  report('A key in search to the next frame, 10,000 tools', await searchMs(10_000), '10 tools', few);
});

test('a run with the record of traces full', async ({ app }) => {
  // From the key to the answer on the page, which includes recording the run.
  const runMs = (count) =>
    app.page.evaluate(async (runs) => {
      const answer = document.querySelector('[aria-label=Answer] [role=status]');
      const started = performance.now();
      for (let run = 0; run < runs; run++) {
        const shown = new Promise((resolve) =>
          new MutationObserver((_, observer) => resolve(observer.disconnect())).observe(answer, {
            childList: true,
          }),
        );
        dispatchEvent(new KeyboardEvent('keydown', { key: 'Enter', ctrlKey: true }));
        await shown;
        await new Promise((resolve) => setTimeout(resolve));
      }
      return (performance.now() - started) / runs;
    }, count);
  await app.run();
  await runMs(50);
  const nearlyEmpty = await runMs(100);
  await runMs(1900);
  report('A run from the interface, 2,000 traces', await runMs(100), 'about 100 traces', nearlyEmpty);
  await app.goTo('Traces');
  await expect(app.page.getByText('2,000 traces shown')).toBeVisible();
});
