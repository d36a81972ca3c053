import { expect, test } from 'vitest';
import { MAX_BATCH_ITEMS, joinBatch, splitBatch } from '../../src/runtime/batch.ts';

const batchOf = (length) => JSON.stringify({ items: Array(length).fill({}) });

test('each item keeps its own text, so that a faulty one fails alone', () => {
  const items = ['{"id": 12345678901234567890}', '"text"', '{"items": [1]}'];
  expect(splitBatch(`{"note": {"items": []}, "items": [${items.join(', ')}]}`).value).toEqual(items);
});

test('a call with no list, or too long a one, is told what to send', () => {
  for (const text of ['{"id": 1}', '{"items": {}}', '[]'])
    expect(splitBatch(text).error.message).toContain('send {"items": [...]}');
  expect(splitBatch(batchOf(MAX_BATCH_ITEMS)).value).toHaveLength(MAX_BATCH_ITEMS);
  expect(splitBatch(batchOf(MAX_BATCH_ITEMS + 1)).error.message).toContain('at most 1000');
});

test("results and artifacts keep their items' places, and the agent gets only what is routed to it", () => {
  const outputs = [
    { name: 'id', path: 'tool.output.id', route: 'agent' },
    { name: 'raw', path: 'tool.output.raw', route: 'artifacts' },
  ];
  const runs = [
    { error: { kind: 'exception', message: 'No' }, artifacts: {} },
    { output: { id: 1, raw: 'x' }, artifacts: { raw: 'x' } },
  ];
  expect(joinBatch({ name: 'subject', outputs }, runs)).toEqual({
    output: [{ error: 'No' }, { output: { id: 1, raw: 'x' } }],
    forAgent: [{ error: 'No' }, { output: { id: 1 } }],
    artifacts: { raw: [null, 'x'] },
  });
});
