import { expect, test } from 'vitest';
import { RecordedResponses } from '../../src/runtime/http/recorded.ts';
import { bodyOf } from '../../src/runtime/http/request-body.ts';
import { secretRedactor } from '../../src/runtime/secrets.ts';
import { differences, readExpectation } from '../../src/runtime/testing/expectation.ts';
import { readFixtures } from '../../src/runtime/testing/fixtures.ts';
import { detailsOf, expectedRequestOf } from '../../src/runtime/testing/requests.ts';
import { readTest } from '../../src/runtime/testing/saved-test.ts';

const KEY = 'canary/0123+456789';
const URL = 'https://api.test/notes';
const hide = secretRedactor([['KEY', KEY]]);

async function post(body, headers = {}) {
  const request = new Request(URL, { method: 'POST', body, headers });
  const bytes = new Uint8Array(await request.arrayBuffer());
  return { method: 'POST', url: URL, headers: [...request.headers], body: bytes };
}
const recordOf = (request) => ({ method: request.method, url: request.url, ...detailsOf(request, hide) });
function passes(expected, request) {
  const run = { ok: true, memory: {}, context: {}, requests: [recordOf(request)] };
  return differences(readExpectation({ requests: [expected] }).value, run, hide).length === 0;
}
function multipart(text) {
  const form = new FormData();
  form.append('text', text);
  form.append('file', new Blob([Uint8Array.of(255, 0)]), 'a.bin');
  return form;
}

test.each([
  ['JSON', (text) => JSON.stringify({ text })],
  ['a form', (text) => new URLSearchParams({ text, key: KEY })],
  ['multipart', multipart],
  ['plain text', (text) => text],
  ['a 64-bit id', (text) => `{"id": 730000000000000012${text.length}}`],
])('a request with %s fits its own expectation and reply, and a changed one neither', async (_, bodyWith) => {
  const [first, again, changed] = await Promise.all(['a', 'a', 'ab'].map((text) => post(bodyWith(text))));
  const expected = expectedRequestOf(recordOf(first));
  expect([passes(expected, again), passes(expected, changed)]).toEqual([true, false]);
  expect(JSON.stringify(expected)).not.toContain('canary');

  const replies = new RecordedResponses([{ url: URL, requestBody: hide(bodyOf(first)), status: 201 }], hide);
  expect([replies.answer(again)?.status, replies.answer(changed)]).toEqual([201, undefined]);
});

test('the headers that the tool chose are expected, with secrets by name', async () => {
  const headers = { Authorization: `Bearer ${KEY}`, 'User-Agent': 'a client', Accept: '*/*' };
  const expected = expectedRequestOf(recordOf(await post('a', headers)));
  expect(expected.headers).toEqual({
    authorization: 'Bearer [secret KEY]',
    'content-type': 'text/plain;charset=UTF-8',
  });
  expect(passes(expected, await post('a', { ...headers, 'User-Agent': 'another' }))).toBe(true);
  expect(passes(expected, await post('a'))).toBe(false);
});

test.each([
  [{ body: { b: 2, a: 1 } }, true],
  [{ body: '{ "b": 2, "a": 1 }' }, true],
  [{ body: { a: 1 } }, false],
  [{ body: '' }, false],
  [{ headers: { 'X-Tenant': 'north', cookie: null } }, true],
  [{ headers: { 'x-tenant': null } }, false],
  [{ headers: { 'x-tenant': 'south' } }, false],
])('%j, written by hand, passes: %s', async (expected, isPassed) => {
  expect(passes(expected, await post('{"a":1,"b":2}', { 'x-tenant': 'north' }))).toBe(isPassed);
});

test('a reply that names the body comes before one that takes any', async () => {
  const list = [
    { url: URL, status: 400 },
    { url: URL, requestBody: { n: 1 }, status: 201 },
  ];
  const replies = new RecordedResponses(list, hide);
  expect(replies.answer(await post('{"n":1}')).status).toBe(201);
  expect(replies.answer(await post('{"n":2}')).status).toBe(400);
});

test('a misspelt field of a test, a request or a reply is refused', () => {
  expect(readTest({ expected: { output: 1 } }).error).toMatch(/expected is not a field/);
  expect(readExpectation({ requests: [{ json: {} }] }).error).toMatch(/requests\[0\]\.json is not known/);
  expect(readFixtures({ http: [{ url: URL, requestbody: {} }] }).error).toMatch(/requestbody is not known/);
});
