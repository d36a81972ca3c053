import { expect, test } from 'vitest';
import { brokenKeywords, fits } from '../../src/formats/code-export/fits.ts';
import type { Schema } from '../../src/schema/types.ts';

const SLOW = '^(a+)+$';
const TEXT = `${'a'.repeat(60)}!`;

test('names the keywords that a value breaks', () => {
  expect(brokenKeywords('x', { pattern: '^[A-Z]+\\Z', format: 'date', minLength: 2 }, {}).sort()).toEqual([
    'format',
    'minLength',
    'pattern',
  ]);
  expect(fits(null, { type: 'string', nullable: true }, {})).toBe(true);
  expect(fits(0.3, { multipleOf: 0.1 }, {})).toBe(true);
});

test('follows a reference from the root, and not from the part', () => {
  const children = { type: 'array', items: { $ref: '#' } };
  const root = { type: 'object', properties: { children, size: { type: 'integer' } } };
  expect([[{}], [[]]].map((value) => fits(value, children, root))).toEqual([true, false]);
  expect([1, 'a'].map((value) => fits(value, { $ref: '#/properties/size' }, root))).toEqual([true, false]);
});

test('takes what could take long to fit', () => {
  expect(fits(TEXT, { pattern: SLOW }, {})).toBe(true);
  expect(fits(TEXT, { pattern: `^${'a*'.repeat(20)}$` }, {})).toBe(true);
  expect(fits(TEXT, { not: { pattern: SLOW } }, {})).toBe(true);
  expect(fits(`http://${TEXT}`, { format: 'url' }, {})).toBe(true);
  expect(fits({ [TEXT]: 1 }, { patternProperties: { [SLOW]: false } }, {})).toBe(true);
  expect(brokenKeywords(TEXT, { pattern: SLOW, maxLength: 3 }, {})).toEqual(['maxLength']);

  const $defs: Record<string, Schema> = { d0: {} };
  for (let link = 1; link <= 40; link++)
    $defs[`d${link}`] = { allOf: [{ $ref: `#/$defs/d${link - 1}` }, { $ref: `#/$defs/d${link - 1}` }] };
  expect(fits(1, { $ref: '#/$defs/d40' }, { $defs })).toBe(true);
});
