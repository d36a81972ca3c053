import { describe, expect, test } from 'vitest';
import { rowsFromSchema } from '../../src/schema/rows/read.ts';
import { blankRow } from '../../src/schema/rows/row.ts';
import { readValues, showValues } from '../../src/schema/rows/values-text.ts';
import { schemaFromRows } from '../../src/schema/rows/write.ts';
import { readSchemaText } from '../../src/schema/schema-text.ts';
import { anySchema, fc } from '../support/arbitraries.ts';
import { objectOf } from '../support/tools.ts';

function edited(property, changes) {
  const schema = objectOf({ x: property });
  return schemaFromRows([{ ...rowsFromSchema(schema)[0], ...changes }], schema).schema.properties.x;
}

describe('rows', () => {
  test('any schema comes back from its rows to the letter', () => {
    fc.assert(
      fc.property(anySchema, (schema) => {
        const written = schemaFromRows(rowsFromSchema(schema), schema);
        expect(JSON.stringify(written.schema)).toBe(JSON.stringify(schema));
        expect(written.problems.size).toBe(0);
      }),
    );
  });

  test('any list of values can be typed', () => {
    fc.assert(
      fc.property(fc.uniqueArray(fc.string({ unit: 'binary-ascii' })), (values) => {
        expect(readValues(showValues(values), false)).toEqual(values);
      }),
    );
  });

  test.each([
    [
      'a new type drops only the keywords of the old',
      { type: 'string', format: 'date', title: 'T' },
      { type: 'number' },
      { type: 'number', title: 'T' },
    ],
    [
      'a list of values may be null',
      { type: 'string', enum: ['a'] },
      { nullable: true },
      { type: ['string', 'null'], enum: ['a', null] },
    ],
    [
      'a list of numbers stays numbers',
      { type: 'integer', enum: [1] },
      { valuesText: '1, 2', defaultText: '2' },
      { type: 'integer', enum: [1, 2], default: 2 },
    ],
    [
      'a new list of values is text',
      { type: 'string' },
      { type: 'enum', valuesText: '01, 2' },
      { type: 'string', enum: ['01', '2'] },
    ],
    [
      'a union with null keeps its form',
      { anyOf: [{ type: 'integer', minimum: 1 }, { type: 'null' }] },
      { type: 'number' },
      { anyOf: [{ type: 'number', minimum: 1 }, { type: 'null' }] },
    ],
    [
      'a union with null can stop being one',
      { anyOf: [{ type: 'string' }, { type: 'null' }], title: 'T' },
      { nullable: false },
      { type: 'string', title: 'T' },
    ],
    [
      'a reference can be described',
      { $ref: '#/$defs/a' },
      { description: 'D' },
      { $ref: '#/$defs/a', description: 'D' },
    ],
    [
      'empty text can be a default',
      { type: 'string' },
      { defaultText: '""' },
      { type: 'string', default: '' },
    ],
  ])('%s', (_title, before, changes, after) => {
    expect(edited(before, changes)).toEqual(after);
  });

  test('$ is dropped from an input, but not from a property', () => {
    const row = {
      ...blankRow(),
      name: ' $data',
      type: 'object',
      properties: [{ ...blankRow(), name: '$filter' }],
    };
    expect(schemaFromRows([row], { type: 'object' }).schema).toEqual(
      objectOf({ data: objectOf({ $filter: 'string' }) }),
    );
  });
});

describe('schema text', () => {
  test("Kore's style is converted at any depth, and a property named required is not taken for it", () => {
    const place = {
      type: 'object',
      required: true,
      properties: { required: { type: 'enum', values: 'x, y', required: true } },
    };
    expect(readSchemaText(JSON.stringify({ type: 'object', properties: { place } })).value).toEqual({
      wasConverted: true,
      schema: objectOf({ place: objectOf({ required: { type: 'string', enum: ['x', 'y'] } }) }),
    });
  });

  test.each([
    [{ type: 'function', function: { name: 'f', parameters: objectOf({ city: 'string' }) } }],
    [{ name: 'f', input_schema: objectOf({ city: 'string' }) }],
    [{ city: { type: 'string', required: true } }],
    [{ properties: { city: { type: 'string' } }, required: ['city'] }],
  ])('the schema is found in %j', (pasted) => {
    expect(readSchemaText(JSON.stringify(pasted)).value).toEqual({
      schema: objectOf({ city: 'string' }),
      wasConverted: true,
    });
  });

  test('a standard schema is left alone', () => {
    fc.assert(
      fc.property(anySchema, (schema) => {
        expect(readSchemaText(JSON.stringify(schema)).value.wasConverted).toBe(false);
      }),
    );
  });
});
