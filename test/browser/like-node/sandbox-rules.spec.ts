// Where a tool's JavaScript is not Node's, it says so.
import { contract } from '../../support/contract.ts';
import { expect, test } from '../../support/fixtures.ts';
import { js } from '../../support/tools.ts';

contract({
  'a missing module comes with what to use instead': {
    js: 'import { request } from "node:https"',
    fails: { kind: 'unavailable', message: /"node:https".*fetch/ },
  },
  'a missing global comes with what to use instead, and can be tested for': {
    js: 'if (typeof localStorage === "undefined")\n  localStorage.getItem("a")',
    fails: { kind: 'exception', message: /localStorage.*memory\.set_content/, line: 2 },
  },
  'a missing function is named even if the code catches its error': {
    js: 'try { require("crypto").createSign("sha256") } catch { return "" }',
    gives: '',
    warns: /createSign is not available/,
  },
  'the last match of a RegExp is refused, not left undefined': {
    js: '/(a)/.test("a"); return RegExp.$1',
    fails: { kind: 'unavailable', message: /RegExp\.\$1.*exec/ },
  },
  'a locale that the browser lacks is named': {
    js: 'return (1234.5).toLocaleString("xx")',
    gives: '1,234.5',
    warns: /locale xx.*en-US/,
  },
  'a global can be replaced before it is loaded': {
    js: 'URL = 1; var Intl = 2; return [URL, Intl]',
    gives: [1, 2],
  },
  'Array.fromAsync collects in order': {
    js: 'async function* two() { yield 1; yield 2 }\nreturn [await Array.fromAsync(two(), async (n, at) => n + at), await Array.fromAsync({ length: 1, 0: Promise.resolve(5) })]',
    gives: [[1, 3], [5]],
  },
  'bytes from the worker count against the memory limit': {
    js: 'const text = "é".repeat(4e6), kept = [];\nfor (;;) kept.push(new TextEncoder().encode(text))',
    tool: { limits: { memoryMb: 48 } },
    fails: { kind: 'memory' },
  },
  'a fixed clock stands still everywhere, while timers go on': {
    js: `await new Promise((done) => setTimeout(done, 5));
      return [Date.now(), new Date(), Date().slice(0, 15), Intl.DateTimeFormat().format(), performance.timeOrigin, performance.now(), process.hrtime()]`,
    options: { now: '2030-01-02T03:04:05Z' },
    gives: [
      1893553445000,
      '2030-01-02T03:04:05.000Z',
      'Wed Jan 02 2030',
      '1/2/2030',
      1893553445000,
      0,
      [0, 0],
    ],
  },
  "Zod's formats use the same URL and atob as the code": {
    js: 'import { z } from "zod";\nreturn [[z.url(), "https://a.test"], [z.url(), "http://a b"], [z.ipv6(), "::1"], [z.base64(), "YQ=="], [z.base64(), "*AAA"], [z.instanceof(URL), new URL("a:b")]].map(([schema, value]) => schema.safeParse(value).success)',
    gives: [true, false, true, true, false, true],
  },
  'a rejection that nothing awaits is a warning': {
    js: `async function save(what) { throw new Error(what) }
      function main() {
        save('call');
        Promise.resolve().then(() => save('chain'));
        ['item'].forEach(async (what) => { await save(what) });
        save('caught').catch(() => {});
        save('handled').then(null, () => {});
        return new Promise((done) => setTimeout(done, 1, 7));
      }`,
    gives: 7,
    warns: [/nothing awaited.*call/, /nothing awaited.*item/, /nothing awaited.*chain/],
  },
  'so is one from a method, an inner function, a new promise or a callback': {
    js: `class Store { async save(what) { throw what } load = async () => { throw 'field' } }
      const store = new Store(), notes = { async add() { throw 'object' } };
      function main() {
        async function inner() { throw 'inner' }
        store.save('method');
        store?.load();
        void notes.add();
        store && inner();
        Promise.reject('plain');
        new Promise((_, reject) => reject('new'));
        ['callback'].map((what) => store.save(what));
        const later = store.save('awaited later');
        return new Promise((done) => setTimeout(done, 1)).then(() => later).catch((what) => what);
      }`,
    gives: 'awaited later',
    warns: ['method', 'field', 'object', 'inner', 'plain', 'new', 'callback'].map(
      (what) => `rejected: ${what}$`,
    ),
  },
});

test('a seed decides every random value, and without one none repeats', async ({ run }) => {
  const tool = js(
    'const { randomBytes, randomInt } = require("crypto");\nreturn [Math.random(), crypto.randomUUID(), crypto.getRandomValues(new Uint32Array(4)).join(), randomBytes(16).toString("hex"), randomInt(2 ** 47)]',
  );
  const outputs = [];
  for (const seed of [7, 7, 8, 7.5, undefined, undefined])
    outputs.push((await run(tool, {}, { seed })).output);
  expect(outputs[0]).toEqual(outputs[1]);
  expect(new Set(outputs.flat()).size).toBe(25);
});

test('what a run does to a library or to the clock is gone in the next', async ({ run }) => {
  const tool = js(
    'const all = [URL, Buffer, Intl, fetch, require("axios"), process]; const seen = all.some((one) => one.mark); for (const one of all) one.mark = 1; return [seen, Date.now() > 0]',
  );
  expect((await run(tool, {}, { now: '1970-01-01T00:00:00Z' })).output).toEqual([false, false]);
  expect((await run(tool)).output).toEqual([false, true]);
});
