import Ajv from 'ajv/dist/2020.js';
import addFormats from 'ajv-formats';
import { expect, test } from 'vitest';
import { MAX_EDGE_CASES, edgeCases } from '../../src/schema/edge-cases.ts';

const object = (properties, required = Object.keys(properties)) => ({ type: 'object', properties, required });
const names = (schema, usual = {}) => edgeCases(schema, usual).map(({ name }) => name);

const ORDER = {
  ...object(
    {
      count: { type: 'integer', exclusiveMinimum: 0, maximum: 9 },
      size: { enum: ['S', 'M', 'L'] },
      day: { type: 'string', format: 'date' },
      note: { anyOf: [{ type: 'string', maxLength: 40 }, { type: 'null' }] },
      lines: { type: 'array', items: { $ref: '#/$defs/line' } },
    },
    ['count', 'size', 'day', 'lines'],
  ),
  $defs: { line: object({ price: { type: 'number', minimum: 0 } }) },
};

test('cases cover empty, null, left out, bounds and each listed value, at any depth', () => {
  expect(names(ORDER, { count: 3, size: 'M', note: 'hello' })).toEqual(
    expect.arrayContaining([
      ...['count is 1', 'count is 9', 'size is "S"', 'size is "L"', 'note is left out', 'note is null'],
      ...['note is empty', 'note is text of length 40', 'lines is empty', 'lines[0].price is 0'],
    ]),
  );
});

test('the schema allows every case, and no two are the same', () => {
  const validate = addFormats(new Ajv()).compile(ORDER);
  const cases = edgeCases(ORDER, {}).map((edge) => edge.arguments);
  expect(cases.filter((values) => !validate(values))).toEqual([]);
  expect(new Set(cases.map((values) => JSON.stringify(values))).size).toBe(cases.length);
});

test('each branch of a union is tried', () => {
  const branch = (kind) => object({ kind: { const: kind }, code: { type: 'string' } });
  expect(names({ oneOf: [branch('card'), branch('bank')] })).toContain('the input is bank');
});

test('a recursive or huge schema gives a bounded list', () => {
  const tree = object({
    name: { type: 'string', maxLength: 1e9 },
    children: { type: 'array', items: { $ref: '#' } },
  });
  expect(JSON.stringify(edgeCases(tree, {})).length).toBeLessThan(100_000);
  expect(
    names(object({ id: { enum: Array.from({ length: 5 * MAX_EDGE_CASES }, (_, n) => n) } })),
  ).toHaveLength(MAX_EDGE_CASES);
});

test('a format that is a name which every object has is an unknown one', () => {
  const casesFor = (format) =>
    edgeCases({ type: 'object', properties: { a: { type: 'string', format } }, required: ['a'] }, {});
  expect(casesFor('constructor')).toEqual(casesFor('unknown'));
});
