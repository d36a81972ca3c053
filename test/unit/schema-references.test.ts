import { expect, test } from 'vitest';
import { fromOpenApiStyle } from '../../src/formats/providers/schema/openapi-style.ts';
import { CompiledSchema } from '../../src/runtime/schema/compiled-schema.ts';
import { edgeCases } from '../../src/schema/edge-cases.ts';
import { partsOf } from '../../src/schema/references.ts';
import { readSchemaText } from '../../src/schema/schema-text.ts';
import { subschemas } from '../../src/schema/subschemas.ts';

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

test('a cycle of references gives each part once, the nearest first', () => {
  const root = { ...ref('a'), $defs: { a: { allOf: [ref('b')] }, b: { anyOf: [ref('a'), true] } } };
  const { a, b } = root.$defs;
  expect(partsOf([root], root)).toEqual([root, a, ref('b'), b, ref('a')]);
});

test('data that looks like a schema is no subschema', () => {
  const schema = { properties: { default: { type: 'object', default: { items: {} } } } };
  expect(subschemas(schema)).toEqual([schema.properties.default, schema]);
});

test('"type": "enum" is converted under every keyword that holds a schema', () => {
  const under = (part) => ({ type: 'object', patternProperties: { '^a': part }, then: { not: part } });
  const read = readSchemaText(JSON.stringify(under({ type: 'enum', values: 'x, y' })));
  expect(read.value.schema).toEqual(under({ type: 'string', enum: ['x', 'y'] }));
});

test('Gemini’s keywords are respelled under every keyword that holds a schema', () => {
  const given = { type: 'OBJECT', one_of: [{ type: 'OBJECT', min_properties: '1', title: null }] };
  expect(fromOpenApiStyle(given)).toEqual({ type: 'object', oneOf: [{ type: 'object', minProperties: 1 }] });
});

test('a property named "nullable" is not taken for the keyword', () => {
  for (const rule of [
    { dependentRequired: { nullable: ['b'] } },
    { dependentSchemas: { nullable: { required: ['b'] } } },
  ])
    expect([{ nullable: 1 }, { nullable: 1, b: 1 }].map((value) => accepts(rule, value))).toEqual([
      false,
      true,
    ]);
});

test.each([[{ anyOf: [ref('small'), { type: 'null' }] }], [{ allOf: [ref('small'), { minimum: 1 }] }]])(
  'edge cases keep to the bounds in %j',
  (n) => {
    const $defs = { small: { type: 'integer', minimum: 3, maximum: 5 } };
    const cases = edgeCases({ type: 'object', properties: { n }, required: ['n'], $defs }, {});
    expect(cases.flatMap((edge) => edge.arguments.n ?? [])).toEqual([3, 5]);
  },
);
