import { expect, test } from 'vitest';
import { CompiledSchema } from '../../src/runtime/schema/compiled-schema.ts';

const ref = (name) => ({ $ref: `#/$defs/${name}` });

function accepts(schema, value) {
  const compiled = new CompiledSchema(schema);
  return compiled.accepts(compiled.root, value);
}

test('a ring of 500 definitions is checked', () => {
  const link = (at) => [
    at,
    { type: 'object', properties: { next: { anyOf: [{ type: 'array', items: ref((at + 1) % 500) }] } } },
  ];
  const compiled = new CompiledSchema({
    ...ref(0),
    $defs: Object.fromEntries(Array.from({ length: 500 }, (_, at) => link(at))),
  });
  expect([{}, 1].map((last) => compiled.accepts(compiled.root, { next: [{ next: [last] }] }))).toEqual([
    true,
    false,
  ]);
});

test('a definition may be a boolean, another reference, or evaluate properties', () => {
  const $defs = { no: false, alias: ref('named'), named: { properties: { name: { type: 'string' } } } };
  const schema = { ...ref('alias'), properties: { never: ref('no') }, unevaluatedProperties: false, $defs };
  for (const root of [schema, { $id: 'https://a.test/s', ...schema }]) {
    const values = [{ name: 'a' }, { name: 1 }, { other: 1 }, { never: 1 }];
    expect(values.map((value) => accepts(root, value))).toEqual([true, false, false, false]);
  }
});

test('a reference that finds nothing is named', () => {
  expect(() => new CompiledSchema({ properties: { a: ref('lost') } })).toThrow('#/$defs/lost');
});
