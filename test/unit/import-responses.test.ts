import { expect, test } from 'vitest';
import { onlyTool, requestOf } from './imported.ts';

const { tool } = await onlyTool('curl a.test');
const latin1 = (text) => Buffer.from(text, 'latin1');

async function resultFor(type, body, status = 200) {
  const reply = new Response(body && Buffer.from(body), {
    status,
    headers: type ? { 'content-type': type } : {},
  });
  return (await requestOf(tool, {}, { reply })).result;
}

test.each([
  ['text/plain', '1.10', '1.10'],
  ['text/plain', 'true', 'true'],
  ['', '"quoted"', '"quoted"'],
  ['text/plain', 'plain 12345678901234567891', 'plain 12345678901234567891'],
  ['text/csv', '[1]', '[1]'],
  ['application/x-ndjson', '{"a":1}\n', '{"a":1}\n'],
  ['application/jwt', 'a.b.c', 'a.b.c'],
  ['image/svg+xml', '<svg/>', '<svg/>'],
  ['text/plain; charset=ISO-8859-1', latin1('Köln'), 'Köln'],
  ['text/plain; charset="utf-16le"', Buffer.from('Köln', 'utf16le'), 'Köln'],
  [
    'text/xml',
    latin1('<?xml version="1.0" encoding="latin1"?><ö/>'),
    '<?xml version="1.0" encoding="latin1"?><ö/>',
  ],
  ['application/json; charset=windows-1252', latin1('["Köln"]'), ['Köln']],
  ['application/problem+json', '\uFEFF1.5', 1.5],
  ['application/json; charset=utf8mb4', '["Köln"]', ['Köln']],
  ['application/json+protobuf', '[1]', [1]],
  ['text/html', '{"a": 1}', { a: 1 }],
])('%s with %j', async (type, body, expected) => expect(await resultFor(type, body)).toEqual(expected));

test.each([
  ['application/octet-stream', [255, 254, 0, 128]],
  ['application/octet-stream', [49, 46, 49, 48]],
  ['image/png', [104, 105]],
  ['application/pdf;charset=UTF-8', [37, 80]],
  ['application/vnd.openxmlformats-officedocument.spreadsheetml.sheet', [80, 75, 3, 4, 200]],
  // No text can be made of these without a guess.
  ['text/plain', [75, 246]],
  ['text/plain; charset=unknown', [75]],
])('%s keeps the bytes %j', async (type, bytes) => {
  expect(await resultFor(type, bytes)).toEqual({
    contentType: type.split(';')[0],
    base64: Buffer.from(bytes).toString('base64'),
  });
});

test('a number that JavaScript would round becomes text', async () => {
  const body = `{"id": 12345678901234567891, "ids": [-9007199254740993, 5], "amount": 1.123456789012345678,
    "n": 0.12345678901234567, "zeros": 1.500000000000000000000, "t": "12345678901234567891 x"}`;
  expect(await resultFor('application/json', body)).toEqual({
    id: '12345678901234567891',
    ids: ['-9007199254740993', 5],
    amount: '1.123456789012345678',
    n: 0.12345678901234566,
    zeros: 1.5,
    t: '12345678901234567891 x',
  });
});

test('no content gives the status, and an error its text', async () => {
  expect(await resultFor('', null, 204)).toEqual({ status: 204 });
  await expect(resultFor('text/plain; charset=latin1', latin1('gelöscht'), 410)).rejects.toThrow(
    'HTTP 410: gelöscht',
  );
});
