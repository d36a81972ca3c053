import { describe, expect, it } from 'vitest';
import { js, NUMBER, STRING, ts } from './analysis.ts';

describe('TypeScript types', () => {
  const declarations = `
enum Level { Low, High = 5, Top }
const TONES = ['warm', 'cool'] as const;
type Box<T> = { value: T };
interface Named { name: string; age?: number }
export interface Tree extends Pick<Named, 'name'> { children?: Tree[] }`;

  it.each([
    ["'s' | 'm' | null", { type: ['string', 'null'], enum: ['s', 'm', null] }],
    ['readonly string[]', { type: 'array', items: STRING }],
    ['Array<number>', { type: 'array', items: NUMBER }],
    ['[x: number, y: number]', { type: 'array', items: NUMBER, minItems: 2, maxItems: 2 }],
    ['Record<string, number>', { type: 'object', additionalProperties: NUMBER }],
    ['{ [key: string]: number }', { type: 'object', additionalProperties: NUMBER }],
    ['Level', { type: 'integer', enum: [0, 5, 6] }],
    ['(typeof TONES)[number]', { ...STRING, enum: ['warm', 'cool'] }],
    ['Box<string>', { type: 'object', properties: { value: STRING }, required: ['value'] }],
    ['Partial<Named>', { type: 'object', properties: { name: STRING, age: NUMBER } }],
    [
      'Tree',
      {
        type: 'object',
        properties: { name: STRING, children: { type: 'array', items: { type: 'object' } } },
        required: ['name'],
      },
    ],
    ['unknown', {}],
  ])('reads %s', (type, schema) => {
    expect(ts(`${declarations}\nexport function main(x: ${type}, y) {}`).inputs.x).toEqual(schema);
  });

  it('reads comments on members, and defaults from destructuring', () => {
    const { inputs, required, description } = ts(`
type Query = {
  /** What to find. */
  text: string;
  page?: number; // From 1.
  // Two letters.
  country: string | undefined;
};
/** Searches. */
export default async ({ text, page = 1 }: Query) => [text, page];`);
    expect([description, required]).toEqual(['Searches.', ['text']]);
    expect(inputs).toEqual({
      text: { ...STRING, description: 'What to find.' },
      page: { ...NUMBER, description: 'From 1.', default: 1 },
      country: { ...STRING, description: 'Two letters.' },
    });
  });

  it('reads optional parameters and a method named as the entry', () => {
    const source = 'class Till { add(a: number, b?: string, c: boolean = true) {} }';
    const { inputs, required } = ts(source, {}, { entry: 'Till.add' });
    expect([inputs, required]).toEqual([
      { a: NUMBER, b: STRING, c: { type: 'boolean', default: true } },
      ['a'],
    ]);
  });

  it('stops expanding types that double at every level', () => {
    const levels = Array.from({ length: 40 }, (_, n) => `type T${n} = { a: T${n + 1}; b: T${n + 1} };`);
    const { inputSchema } = ts(`${levels.join('\n')}\nfunction main(x: T0, y) {}`);
    expect(JSON.stringify(inputSchema).length).toBeLessThan(200_000);
  });
});

describe('JSDoc', () => {
  it('reads types, descriptions and optional names', () => {
    const { inputs, required } = js(`/**
 * @param {String} to - Such as me@example.com.
 * @param {Array.<number>} [sizes=[1, 2]] The sizes.
 * @param {number=} wait
 */
const main = (to, sizes, wait) => {};`);
    expect(required).toEqual(['to']);
    expect(inputs).toEqual({
      to: { ...STRING, description: 'Such as me@example.com.' },
      sizes: { type: 'array', items: NUMBER, description: 'The sizes.', default: [1, 2] },
      wait: NUMBER,
    });
  });

  it.each([
    '/** @param {{a: number, b?: string}} input */ function run(input) {}',
    '/** @param {number} input.a\n @param {string} [input.b] */ function run(input) {}',
    '/** @param {number} a\n @param {string} [b] */ function main({ a, b }) {}',
    '/** @typedef {Object} In\n @property {number} a\n @property {string} [b] */\n/** @param {In} all */ function main({ a }) {}',
  ])('reads the keys of the arguments in %s', (source) => {
    const { inputs, required } = js(source);
    expect([inputs, required]).toEqual([{ a: NUMBER, b: STRING }, ['a']]);
  });
});

describe('JavaScript names', () => {
  it('finds $names, but not those that the code declares or quotes', () => {
    expect(js('const $own = "$text"; return [$own, $zip, `${$town}`, $input.street];').undeclared).toEqual([
      'zip',
      'town',
      'street',
    ]);
  });

  it('follows the arguments through keys, destructuring and other names', () => {
    const { names, required, inputs } = js(
      'function handle(event, context) { const all = event ?? {}; const { a, b = 2 } = all; return [event["c"], event?.d ?? "x"]; }',
    );
    expect([names, required, inputs.d]).toEqual([
      ['a', 'b', 'c', 'd'],
      ['a', 'c'],
      { ...STRING, default: 'x' },
    ]);
  });

  it('gives no default to a key whose fallbacks differ', () => {
    expect(js('return [input.n ?? 1, input.n ?? 2]').inputs.n).toEqual(NUMBER);
  });

  it('is not misled by a local named input', () => {
    expect(js('function main(a) { return [a].map((input) => input.x); }').names).toEqual(['a']);
  });

  it('takes a lone parameter that is used as a value for an input', () => {
    expect(js('function main(data) { return data.length; }').names).toEqual(['data']);
    expect(js('function main(word) { return word.trim(); }', { a: STRING, b: STRING }).undeclared).toEqual([
      'word',
    ]);
  });

  it("skips parameters that take the code's own variables", () => {
    expect(js('const room = $Room;\nfunction book(room) {}').names).toEqual(['Room']);
  });

  it('follows a top-level call instead of the names of the parameters', () => {
    expect(ts('function main(a: number, b: string) {}\nreturn main($width, "cm");').inputs).toEqual({
      width: NUMBER,
    });
  });

  it('lists inputs that are compared strictly with null', () => {
    const source =
      'function main(a, b) { const { c } = input; return [a === null, b == null, null !== c, input.d === null, $e === null]; }';
    expect(js(source, { a: {}, b: {}, c: {}, d: {}, e: {} }).comparedWithNull).toEqual(['a', 'c', 'd', 'e']);
  });
});
