import { expect, test } from 'vitest';
import { prepareArguments } from '../../src/runtime/arguments.ts';
import { MemorySession } from '../../src/runtime/memory/session.ts';
import { CompiledSchema } from '../../src/runtime/schema/compiled-schema.ts';
import { fromPythonPattern } from '../../src/runtime/schema/python-pattern.ts';

const raw = String.raw;
const check = (schema, value) =>
  prepareArguments(new CompiledSchema({ properties: { value: schema } }), { value });

/** Each pattern, with texts in which Python's `re.search` (or pydantic, for Rust's syntax) finds it, and does not. */
const PATTERNS = [
  ['(?i)^[a-z]{2}-köln$', ['DE-KÖLN', 'de-Köln'], ['d1-köln']],
  ['(?i)^[^a-c]$', ['d'], ['B', 'b']],
  ['^(?i:ab)c$', ['ABc'], ['ABC']],
  ['(?i)^a(?-i:b)c$', ['AbC'], ['ABC']],
  ['^(a(?i)b)c$', ['aBc'], ['aBC', 'Abc']],
  ['(?s)^a.b$', ['a\nb'], ['ab']],
  ['(?m)^b$', ['a\nb\nc'], ['ab']],
  [raw`(?x) ^ \d{3} [ ] \# a  # the code`, ['123 #a'], ['123#a']],
  [raw`^(?P<quote>['"]).*(?P=quote)$`, ['"a"'], [`"a'`]],
  [raw`\A\w+\Z`, ['Köln_1', '東京'], ['a\n', 'Aa-Z']],
  [raw`(?a)\A\w+\z`, ['Bonn'], ['Köln']],
  [raw`(?i)^[\w.\-]+\@[^\W_]+\b`, ['é.a-b@Öl'], ['a@_', 'a b@c']],
  [raw`^a{,2}(?#two)[]x]++}$`, ['aa]x}', 'x}'], ['aaa]}']],
  [raw`^[[:alpha:][:digit:]]+\x{e9}\U0001F600$`, ['a1é😀'], ['-é😀']],
];

test.each(PATTERNS)('%s validates as it does in Python', (pattern, matches, others) => {
  for (const text of matches) expect(check({ pattern }, text).error, text).toBeUndefined();
  for (const text of others) expect(check({ pattern }, text).error?.message, text).toContain(pattern);
});

test("a pattern with nothing of Python's own keeps JSON Schema's meaning", () => {
  for (const pattern of [raw`^\w+\d$`, raw`\\A[(?i)+]\++`, '(?<year>a+?)(?:b)(?=c)(?<!d)', '[^]'])
    expect(fromPythonPattern(pattern)).toBe(pattern);
});

test("a memory store's schema takes such a pattern too", () => {
  const schemas = { s: { properties: { code: { pattern: '(?i)^ab$' } } } };
  const write = (code) =>
    new MemorySession({ records: {}, schemas, maxBytes: 1000 }).answer({
      action: 'set',
      store: 's',
      data: { code },
    });
  expect(write('AB').error).toBeUndefined();
  expect(write('ac').error).toMatch(/code: .*pattern/);
});

test('an int64 is a whole number of 64 bits, as a number or as text', () => {
  const schema = { type: ['integer', 'string'], format: 'int64' };
  for (const value of [5, '9223372036854775807', '-9223372036854775808'])
    expect(check(schema, value).ok).toBe(true);
  for (const value of [1e19, '9223372036854775808', '1.5', '12a', ''])
    expect(check(schema, value).error.message).toContain('value: expected a whole number from');
});
