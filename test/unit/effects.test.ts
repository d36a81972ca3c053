import { expect, test } from 'vitest';
import { readWrites } from '../../src/call/memory.ts';
import { readResultText } from '../../src/call/result-text.ts';
import { withKeysFrom } from '../../src/schema/json.ts';

const MB = 2 ** 20;
const write = (store, fields = {}) => ({ store, cleared: false, fields });
const many = (length, make) => Array.from({ length }, (_, n) => make(n));
const before = { half: { a: 'x'.repeat(MB / 2) } };

test.each([
  ['1,001 stores', many(1001, (n) => write(`s${n}`)), /at most 1000 memory stores/],
  ['a flood to one store', many(200_000, (n) => write('s', { [`k${n}`]: 1 })), /at most 1000/],
  ['two writes to one store', [write('s'), write('s')], /not allowed/],
  ['a write to sessionMeta', [write('sessionMeta')], /not allowed/],
  ['a store that grows past 1 MB', [write('half', { b: 'x'.repeat(MB / 2) })], /limit of 1 MB/],
])('a list of writes with %s is refused', (_, writes, message) => {
  expect(readWrites(JSON.stringify(writes), before).error?.message).toMatch(message);
});

test('1,000 stores can be written, and one filled to the byte', () => {
  const writes = [...many(999, (n) => write(`s${n}`)), write('half', { a: 'x'.repeat(MB - 8) })];
  expect(Object.keys(readWrites(JSON.stringify(writes), before).value.after)).toHaveLength(1000);
});

test('text far past the limit is refused before it is parsed', () => {
  expect(readResultText('['.repeat(97 * MB), 'result').error.message).toMatch(/16 MB/);
});

test('a context of many keys is merged, with __proto__ as a key like any other', () => {
  const source = Object.fromEntries([...many(100_000, (n) => [`k${n}`, n]), ['__proto__', 1]]);
  const merged = withKeysFrom({ kept: 1, gone: 1 }, source, [...Object.keys(source), 'gone']);
  expect(JSON.stringify(merged)).toBe(JSON.stringify({ kept: 1, ...source }));
});
