import { expect, test } from 'vitest';
import { hiddenHeaderWarnings } from '../../src/call/network/hidden-headers.ts';
import { unsetVariableCheck } from '../../src/call/unset-variables.ts';
import { variablesNeeded } from '../../src/tool/env-reads.ts';
import { js, py } from '../support/tools.ts';

const request = { method: 'GET', url: 'https://api.test/list', headers: [['X-Tenant', 'north']] };
const exchange = (headers, isFiltered = true) => ({ request, response: { headers, isFiltered } });

test.each([
  ["response.headers.get('Link')", 'link'],
  ['response.headers.link', 'link'],
  ['response.headers["x-total-count"]', 'x-total-count'],
  ['response.getheader("ETag")', 'etag'],
  ['if "Retry-After" in response.headers:', 'retry-after'],
  ['response.links.get("next")', 'link'],
  ['const NEXT = "x-next-page"; response.headers.get(NEXT)', 'x-next-page'],
])('%s is warned of, unless the header is shown', (source, name) => {
  expect(hiddenHeaderWarnings(source, [exchange([])])).toEqual([expect.stringContaining(`header ${name},`)]);
  expect(hiddenHeaderWarnings(source, [exchange([[name, '1']]), exchange([])])).toEqual([]);
  expect(hiddenHeaderWarnings(source, [exchange([], false)])).toEqual([]);
});

test.each([
  "response.headers.get('content-type')",
  'options.headers["X-Other"] = 1',
  'options.headers.Authorization = token',
  'axios.defaults.headers.common["X-Other"] = 1',
  'session.headers.update({"X-Other": "1"})',
  'table.headers.length',
  'echo.headers["User-Agent"]',
  'request.headers.get("x-tenant")',
  'const { headers } = await response.json(); headers.accept',
])('%s reads no hidden header', (source) => {
  expect(hiddenHeaderWarnings(source, [exchange([])])).toEqual([]);
});

test('a variable with a fallback in the code is not needed', () => {
  const source =
    'env.A; env.B ?? 1; process.env["C"] || 1; os.getenv("D", 1); env.get("E") or 1; os.getenv("F")';
  expect(variablesNeeded(source)).toEqual(['A', 'F']);
});

test.each([
  [js, { headers: [['Authorization', 'Bearer undefined']] }, 'the header Authorization'],
  [js, { headers: [['Authorization', `Basic ${btoa('user:undefined')}`]] }, 'the header Authorization'],
  [js, { url: 'undefined/items' }, 'the URL'],
  [js, { body: new TextEncoder().encode('name="key"\r\n\r\nundefined\r\n--b--') }, 'the body'],
  [py, { body: new TextEncoder().encode('<key>None</key>') }, 'the body'],
  [py, { url: 'https://api.test/?key=None' }, 'the URL'],
  [py, { body: new TextEncoder().encode('grant=1&secret=None') }, 'the body'],
])('a request that is built from an unset variable is stopped: %#', (make, parts, place) => {
  const tool = make('env.get("TOKEN")');
  const sent = { ...request, ...parts };
  expect(unsetVariableCheck(tool, {}, '{}')(sent)).toMatch(new RegExp(`value for TOKEN.*${place}`));
  expect(unsetVariableCheck(tool, { TOKEN: 'set' }, '{}')(sent)).toBeUndefined();
  const withWordInArguments = unsetVariableCheck(tool, {}, '{"q": "None undefined"}')(sent);
  expect(withWordInArguments !== undefined).toBe(place.includes('Authorization'));
  expect(unsetVariableCheck(tool, {}, '{}')(request)).toBeUndefined();
});

test('a test of a type does not excuse the word, and a longer word is not it', () => {
  const typeTest = js('if (typeof page !== "undefined") env.KEY');
  expect(unsetVariableCheck(typeTest, {}, '{}')({ ...request, url: '/?key=undefined' })).toMatch(/KEY/);
  const longer = { ...request, url: 'https://nonesuch.test/NoneType' };
  expect(unsetVariableCheck(py('env.get("KEY")'), {}, '{}')(longer)).toBeUndefined();
});

test('Retry-After is missed only after a refusal', () => {
  const source = 'response.headers.get("retry-after")';
  const answered = (status) => [{ request, response: { status, headers: [], isFiltered: true } }];
  expect(hiddenHeaderWarnings(source, answered(200))).toEqual([]);
  expect(hiddenHeaderWarnings(source, answered(429))).toHaveLength(1);
});

test.each([
  'const { REGION = "eu", KEY } = env',
  'os.environ["TZ"] = "UTC"; os.environ["KEY"] == "x"',
  'const env = { live: 1 }; env.live + process.env.KEY',
])('only KEY is needed by %s', (source) => {
  expect(variablesNeeded(source)).toEqual(['KEY']);
});
