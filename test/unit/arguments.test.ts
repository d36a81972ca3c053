import { describe, expect, test } from 'vitest';
import { prepareArguments } from '../../src/runtime/arguments.ts';
import { CompiledSchema } from '../../src/runtime/schema/compiled-schema.ts';
import { parseArguments } from '../../src/schema/arguments-text.ts';
import { objectOf } from '../support/tools.ts';

const prepare = (schema, sent) => prepareArguments(new CompiledSchema(schema), sent);
const faults = (schema, sent) => prepare(schema, sent).error?.message.split('\n- ').slice(1);
const withDefault = (type, value) => ({ type, default: value });

const card = objectOf({ kind: { const: 'card' }, last4: 'string', 'save?': withDefault('boolean', false) });
const cash = objectOf({ kind: { const: 'cash' }, 'change?': withDefault('number', 0) });

describe('defaults and nulls', () => {
  test.each([
    [
      'in items',
      objectOf({ rows: { type: 'array', items: cash } }),
      { rows: [{ kind: 'cash' }] },
      { rows: [{ kind: 'cash', change: 0 }] },
    ],
    [
      'under a name that fits a Unicode pattern',
      { patternProperties: { '^\\p{L}+$': cash, '^[\\u{1F600}-\\u{1F64F}]$': card } },
      { é: { kind: 'cash' } },
      { é: { kind: 'cash', change: 0 } },
    ],
    [
      'in the branch that fits',
      objectOf({ pay: { oneOf: [card, cash] } }),
      { pay: { kind: 'cash', change: null } },
      { pay: { kind: 'cash', change: 0 } },
    ],
    [
      'behind $ref and allOf',
      { allOf: [objectOf({ 'n?': { $ref: '#/$defs/a~1b' } })], $defs: { 'a/b': withDefault('integer', 3) } },
      {},
      { n: 3 },
    ],
    [
      'inside a default',
      objectOf({ 'box?': { ...objectOf({ 'kg?': withDefault('number', 1) }), default: {} } }),
      {},
      { box: { kg: 1 } },
    ],
    ['for a required input', objectOf({ n: withDefault('integer', 3) }), {}, { n: 3 }],
    ['not in an object that was left out', objectOf({ 'box?': cash }), { box: null }, {}],
    [
      'not over 0, "" or an allowed null',
      objectOf({ a: withDefault('number', 1), b: withDefault('string', 'x'), 'c?': { default: 1 } }),
      { a: 0, b: '', c: null },
      { a: 0, b: '', c: null },
    ],
    [
      'once in a schema that holds itself',
      { ...objectOf({ 'next?': { $ref: '#', default: {} } }) },
      {},
      { next: {} },
    ],
    [
      'in a draft-07 tuple',
      objectOf({ pair: { type: 'array', items: [cash] } }),
      { pair: [{ kind: 'cash' }] },
      { pair: [{ kind: 'cash', change: 0 }] },
    ],
  ])('defaults are filled %s', (_title, schema, sent, filled) => {
    expect(prepare(schema, sent)).toEqual({ ok: true, value: { value: filled, warnings: [] } });
  });

  test('a default that breaks its schema is ignored, with one warning', () => {
    const schema = objectOf({
      rows: { type: 'array', items: objectOf({ 'n?': withDefault('integer', 'ten') }) },
    });
    expect(prepare(schema, { rows: [{}, {}] }).value).toEqual({
      value: { rows: [{}, {}] },
      warnings: [expect.stringMatching(/rows\[0\]\.n, "ten"/)],
    });
  });
});

describe('faults', () => {
  test('each has its path, what was expected and what came', () => {
    const schema = {
      ...objectOf({
        n: { type: 'integer', minimum: 1 },
        tags: { type: 'array', items: { enum: ['a', 'b'] } },
        who: objectOf({ 'first name': 'string' }),
        id: 'string',
      }),
      additionalProperties: false,
    };
    expect(faults(schema, { n: 0, tags: ['a', 'c'], who: {}, id: null, extra: 1 }).sort()).toEqual([
      'extra: this name is not allowed, expected only n, tags, who, id',
      'id: expected string, got null',
      'n: expected a number >= 1, got 0',
      'tags[1]: expected one of "a", "b", got "c"',
      'who["first name"]: required but missing, expected string',
    ]);
  });

  test('a union reports the branch that was meant, beside other faults', () => {
    const schema = {
      ...objectOf({
        a: 'string',
        pay: { oneOf: [{ $ref: '#/$defs/card' }, cash] },
        z: { anyOf: [{ type: 'number' }, { type: 'null' }] },
      }),
      $defs: { card },
    };
    expect(faults(schema, { a: 1, pay: { kind: 'card', last4: 42 }, z: 'x' })).toEqual([
      'a: expected string, got 1',
      'pay.last4: expected string, got 42',
      'z: expected number or null, got "x"',
    ]);
  });

  test('a choice between inputs lists both', () => {
    expect(faults({ anyOf: [{ required: ['city'] }, { required: ['zip'] }] }, {})).toEqual([
      expect.stringMatching(/city.* or .*zip/),
    ]);
  });

  test('inherited names are not present, and $async does not switch checking off', () => {
    expect(faults({ ...objectOf({ constructor: 'string' }), $async: true }, {})).toEqual([
      'constructor: required but missing, expected string',
    ]);
  });

  test('patterns and steps as people write them are taken', () => {
    const schema = objectOf({
      code: { type: 'string', pattern: '^\\d+\\-\\_$' },
      price: { type: 'number', multipleOf: 0.01 },
    });
    const prices = [0.07, 19.99, 123_456_789.07, 0.075, 123_456_789.075];
    expect(prices.map((price) => prepare(schema, { code: '1-_', price }).ok)).toEqual([
      true,
      true,
      true,
      false,
      false,
    ]);
  });

  test("OpenAPI's nullable is taken without a type", () => {
    const schema = objectOf({ nullable: { nullable: true, allOf: [{ type: 'string' }] } });
    expect([null, 'a', 1].map((nullable) => prepare(schema, { nullable }).ok)).toEqual([true, true, false]);
  });

  test('a reference to elsewhere is not fetched, but named', () => {
    expect(() => new CompiledSchema(objectOf({ a: { $ref: 'https://example.com/a.json' } }))).toThrow(
      /example\.com\/a\.json/,
    );
  });
});

describe('argument text', () => {
  test.each([
    '9007199254740991',
    '1000000000000000000000',
    '0.12345678901234567890',
    '"12345678901234567891"',
  ])('%s is taken', (literal) => {
    expect(parseArguments(`{"n": ${literal}}`).value).toEqual({ n: JSON.parse(literal) });
  });

  test.each([
    ['{"n": -9007199254740993}', /too many digits/],
    ['{"n": 1152921504606846976}', /too many digits/],
    ['{"n": 1e999}', /too large/],
    ['{"n": 1,}', /JSON/],
    ['[1]', /one JSON object/],
    [`{"n": ${'['.repeat(200)}${']'.repeat(200)}}`, /200 levels/],
    [`{"n": "${'x'.repeat(2 ** 24)}"}`, /16 MB/],
  ])('case %# is refused', (text, cause) => {
    expect(parseArguments(text).error).toMatch(cause);
  });
});
