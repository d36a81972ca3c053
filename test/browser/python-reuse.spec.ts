import { expect, test } from '../support/fixtures.ts';
import { CHEAP_KINDS, mixedTool, runMixed } from '../support/python-runs.ts';
import { py } from '../support/tools.ts';

test('runs of one tool share a worker, and none finds what another left', async ({ shared: app }) => {
  const tool = mixedTool(60_000);
  // A de Bruijn sequence: each kind comes directly after each other kind, and after itself.
  const cycle = CHEAP_KINDS.flatMap((kind, index) => [
    kind,
    ...CHEAP_KINDS.slice(index + 1).flatMap((later) => [kind, later]),
  ]);
  const everyPair = [...cycle, cycle[0]];
  const { found, wrong } = await runMixed(app.page, tool, [...everyPair, 'abandons', 'overwrites', 'plain']);
  expect(wrong).toEqual([]);
  expect(found).toEqual([
    expect.stringMatching(/^\[False, False, False, False, .*\[\], \[\], 3, b'PK', 1, None]$/),
  ]);
});

test('a worker is kept for its tool, and never given to another', async ({ run }) => {
  // Not an import statement, which would by itself end the worker.
  const source = `worker = sys.modules["pyodide_js"]
worker.runs = getattr(worker, "runs", 0) + 1
return worker.runs`;
  const tool = py(source, {}, { variables: [{ name: 'KEY' }] });
  const counts = [];
  for (const [subject, options] of [
    [tool],
    [tool],
    [{ ...tool, source: `${source} ` }],
    [tool, { secrets: { KEY: 'another' } }],
    [{ ...tool, hosts: ['api.test'] }],
    [tool],
  ])
    counts.push((await run(subject, {}, options)).output);
  expect(counts).toEqual([1, 2, 1, 1, 1, 3]);
});

test('a fixed clock stands still and a seed repeats, for that run only', async ({ run }) => {
  const tool = py(`import datetime, random, secrets, time, uuid
started = time.monotonic()
time.sleep(0.02)
assert time.monotonic() > started
return [datetime.datetime.now(), random.random(), uuid.uuid4(), secrets.token_hex(), random.Random().random()]`);
  const fixtures = { now: '2030-01-02T03:04:05.123Z', seed: 7 };
  const outputs = [];
  for (const options of [fixtures, {}, {}, { ...fixtures, seed: 8 }, fixtures])
    outputs.push((await run(tool, {}, options)).output);

  const [fixed, live] = outputs;
  // What CPython draws after random.seed(7).
  expect(fixed.slice(0, 2)).toEqual(['2030-01-02T03:04:05.123000', 0.32383276483316237]);
  expect(outputs.pop()).toEqual(fixed);
  expect(live[0]).not.toBe(fixed[0]);
  expect(new Set(outputs.flatMap(([, ...drawn]) => drawn)).size).toBe(16);
});
