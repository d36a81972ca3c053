import { expect, test } from 'vitest';
import { TraceStore } from '../../src/storage/trace-store.ts';
import { emptyDatabase } from '../support/storage.ts';

const FACTS = { time: 0, toolId: 't', toolName: 't', caller: 'c' };

function record(traces, size) {
  const lists = { logs: [], requests: [], warnings: [] };
  const run = { ok: true, forModel: 'x'.repeat(size), ...lists, artifacts: {}, durationMs: 1 };
  return traces.record({ ...FACTS, argumentsText: '', recordingText: '', run });
}

async function idsIn(connection) {
  const summaries = await connection.read('traceSummaries').getAllKeys();
  expect(await connection.read('traces').getAllKeys()).toEqual(summaries);
  return summaries;
}

test('past 2,000 traces the oldest make way', async () => {
  const connection = await emptyDatabase();
  await connection.write(['traces', 'traceSummaries'], async (transaction) => {
    for (let count = 0; count < 1995; count++) {
      const id = await transaction.objectStore('traceSummaries').add({ ...FACTS, size: 0 });
      await transaction.objectStore('traces').put({ id });
    }
  });
  const traces = new TraceStore(connection);
  await Promise.all(Array.from({ length: 15 }, () => record(traces, 1)));
  const ids = await idsIn(connection);
  expect([ids.length, ids[0]]).toEqual([2000, 11]);
});

test('past 20 MB the oldest make way, and of a huge run only the start is kept', async () => {
  const connection = await emptyDatabase();
  const traces = new TraceStore(connection);
  await Promise.all(Array.from({ length: 25 }, () => record(traces, 1_000_000)));
  expect(await idsIn(connection)).toHaveLength(20);
  await record(traces, 5_000_000);
  expect((await traces.summaries())[0].size).toBeLessThan(30_000);
});
