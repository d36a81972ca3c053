import { describe, expect, it } from 'vitest';
import { describeField } from '../../src/schema/form.ts';
import { DATE_TEXT } from '../../src/schema/json.ts';

const ABC = { enum: ['a', 'b', 'c'] };
const ROOT = { $defs: { abc: ABC } };
const field = (schema) => describeField(schema, ROOT);

describe('the form offers only what every part of a schema takes', () => {
  it.each([
    [{ allOf: [ABC, { enum: ['b'] }] }, ['b']],
    [{ allOf: [{ enum: ['b'] }, ABC] }, ['b']],
    [{ $ref: '#/$defs/abc', enum: ['c', 'd'] }, ['c']],
    [{ allOf: [ABC, { not: { const: 'a' } }] }, ['b', 'c']],
    [{ allOf: [{ enum: [1, 2.5, 4, 6, 'x'] }, { type: 'integer', minimum: 2 }, { maximum: 5 }] }, [4]],
    [{ allOf: [{ enum: ['a', 'bb'] }, { minLength: 2 }] }, ['bb']],
    [{ allOf: [{ enum: [[1], [2]] }, { enum: [[2]] }] }, [[2]]],
    [{ allOf: [{ const: 'a' }, { const: 'b' }] }, []],
    [{ enum: ['a', 'b'], oneOf: [{ const: 'a' }, { const: 'b' }, { const: 'c' }] }, ['a', 'b']],
    [{ allOf: [{ anyOf: [{ const: 1 }, { const: 2 }] }, { anyOf: [{ const: 2 }, { const: 3 }] }] }, [2]],
    [{ type: 'boolean', not: { const: false } }, [true]],
  ])('%j', (schema, options) => expect(field(schema).options).toEqual(options));

  it('in types and null', () => {
    const schema = { allOf: [{ type: ['string', 'number', 'null'] }, { type: 'integer' }] };
    expect(field(schema)).toMatchObject({ kind: 'number', typeLabel: 'integer', nullable: false });
    expect(field({ type: 'string', anyOf: [{ type: 'string' }, { type: 'null' }] }).nullable).toBe(false);
  });

  it('in properties and items', () => {
    const parts = [ABC, { enum: ['b'] }];
    const [{ schema }] = field({ allOf: parts.map((x) => ({ properties: { x } })) }).properties;
    const { item } = field({ allOf: parts.map((items) => ({ type: 'array', items })) });
    expect([field(schema).options, field(item).options]).toEqual([['b'], ['b']]);
  });

  it('in the tags of a union', () => {
    const oneOf = ['a', 'b'].map((tag) => ({ properties: { kind: { const: tag } } }));
    const { branches } = field({ type: 'object', properties: { kind: ABC }, oneOf });
    expect(branches.map(({ label }) => label)).toEqual(['a', 'b']);
  });
});

it('a date of Zod is one field', () => {
  const date = { anyOf: DATE_TEXT };
  const expected = { kind: 'text', typeLabel: 'date-time', description: 'When.' };
  expect(field({ ...date, description: 'When.' })).toMatchObject({ ...expected, nullable: false });
  expect(field({ anyOf: [date, { type: 'null' }], description: 'When.' })).toMatchObject({
    ...expected,
    nullable: true,
  });
});

describe('the branches of a union are labelled by what tells them apart', () => {
  const text = (more) => ({ type: 'string', ...more });
  const list = (type) => ({ type: 'array', items: { type } });
  const object = (properties) => ({ type: 'object', properties });
  const tagged = (kind) => object({ version: { const: 1 }, kind: { const: kind } });

  it.each([
    [
      [text(), { type: 'number' }],
      ['string', 'number'],
    ],
    [
      [text({ format: 'email' }), text({ format: 'uri' }), text()],
      ['email', 'uri', 'string'],
    ],
    [
      [text(ABC), text({ pattern: '^x' })],
      ['a, b, c', 'matching ^x'],
    ],
    [
      [list('string'), list('number')],
      ['array of string', 'array of number'],
    ],
    [
      [object({ lat: {}, lon: {} }), object({ city: {} })],
      ['with lat, lon', 'with city'],
    ],
    [
      [tagged('card'), tagged('bank')],
      ['1, card', '1, bank'],
    ],
    [
      [{ anyOf: DATE_TEXT }, { type: 'number' }],
      ['date-time', 'number'],
    ],
    [
      [text({ description: 'A name' }), text({ description: 'An id' })],
      ['A name', 'An id'],
    ],
    [
      [text({ minLength: 9 }), text({ maxLength: 3 })],
      ['option 1', 'option 2'],
    ],
  ])('%j', (anyOf, labels) => expect(field({ anyOf }).branches.map(({ label }) => label)).toEqual(labels));
});
