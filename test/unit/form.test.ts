import { describe, expect, it } from 'vitest';
import { describeField } from '../../src/schema/form.ts';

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
