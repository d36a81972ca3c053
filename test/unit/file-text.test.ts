import { expect, test } from 'vitest';
import { decodeText, readFileText } from '../../src/text/decode.ts';

const read = (bytes) => readFileText(new Blob([bytes]), 1000);
const TEXT = 'Köln \uFFFD';

test.each([
  ['UTF-8', Buffer.from(TEXT)],
  ['UTF-8 with a mark', Buffer.from(`\uFEFF${TEXT}`)],
  ['UTF-16 LE', Buffer.from(`\uFEFF${TEXT}`, 'utf16le')],
  ['UTF-16 BE', Buffer.from(`\uFEFF${TEXT}`, 'utf16le').swap16()],
])('%s is read, with a replacement character of its own', async (_, bytes) => {
  expect(await read(bytes)).toEqual({ ok: true, value: TEXT });
});

test.each([
  ['Latin-1', Buffer.from('Köln', 'latin1')],
  ['UTF-16 with no mark', Buffer.from('name', 'utf16le')],
  ['UTF-16 that is cut off', Buffer.from('\uFEFFname', 'utf16le').subarray(0, -1)],
])('%s is refused, not garbled', async (_, bytes) => {
  expect((await read(bytes)).error).toMatch(/not UTF-8/);
});

test('a chosen encoding is used', () => {
  expect(decodeText(Uint8Array.of(0x80, 0xf6), 'windows-1252')).toBe('€ö');
});
