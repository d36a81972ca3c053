// Schemas as people and generators write them, and values that are likely to fit one.
import { resolveReference } from '../../src/schema/references.ts';
import { fc } from './arbitraries.ts';

const name = fc.constantFrom('a', 'b', 'kind', 'type', 'required', 'default');
const optional = (fields) => fc.record(fields, { requiredKeys: ['type'].filter((key) => key in fields) });
const small = fc.integer({ min: 0, max: 3 });
const is = fc.constant;

const scalar = fc.oneof(
  optional({ type: is('string'), maxLength: small, description: is('Some text.') }),
  optional({ type: fc.constantFrom('number', 'integer'), minimum: small, default: is(3) }),
  fc.constantFrom(
    ...[{ type: 'boolean' }, { type: ['string', 'null'] }, { type: 'string', nullable: true }],
    ...[{ type: ['array', 'null'], items: { type: 'boolean' }, description: 'Flags.' }],
    ...[{ enum: ['x', 'y'] }, { enum: [1, 'x', null] }, { const: 'x' }, { type: 'string', enum: ['x'] }],
    ...[
      { type: 'string', pattern: '^x' },
      { type: 'string', format: 'uri' },
    ],
    ...[{ $ref: '#/$defs/shared' }, { $ref: '#/$defs/shared', description: 'Shared.' }],
  ),
);

const { root } = fc.letrec((again) => ({
  object: fc
    .tuple(fc.dictionary(name, again('part'), { minKeys: 1, maxKeys: 3 }), small, fc.boolean())
    .map(([properties, requiredCount, isClosed]) => ({
      type: 'object',
      properties,
      required: Object.keys(properties).slice(0, requiredCount),
      ...(isClosed && { additionalProperties: false }),
    })),
  part: fc.oneof(
    { maxDepth: 2 },
    { arbitrary: scalar, weight: 4 },
    again('object'),
    optional({ type: is('array'), items: again('part'), minItems: small }),
    fc.record({ anyOf: fc.tuple(again('part'), fc.oneof(again('part'), is({ type: 'null' }))) }),
    fc.oneof(
      fc.record({ oneOf: fc.tuple(again('object'), again('part')) }),
      fc.record({ allOf: fc.tuple(again('object'), again('object')) }),
      fc.record({ type: is('array'), prefixItems: fc.tuple(scalar, scalar) }),
      is({ type: 'array', items: { $ref: '#' } }),
    ),
  ),
  root: fc
    .tuple(again('object'), fc.constantFrom({ type: 'integer' }, { properties: { n: { type: 'number' } } }))
    .map(([object, shared]) => ({ ...object, $defs: { shared: { type: 'object', ...shared } } })),
}));

export const realisticSchema = root.map((schema) => JSON.parse(JSON.stringify(schema)));

const SAMPLES = {
  string: ['x', 'y', '', 'long text'],
  integer: [0, 3],
  number: [1.5, 3],
  boolean: [true],
  null: [null],
};

/** It follows the shape and not the bounds, so the caller validates it. `pick` chooses from a list. */
export function valueFor(schema, pick, root = schema, depth = 0) {
  const inner = (part) => valueFor(part ?? { type: 'string' }, pick, root, depth + 1);
  if (schema.$ref) return inner(resolveReference(schema.$ref, root));
  if (schema.anyOf ?? schema.oneOf) return inner(pick(schema.anyOf ?? schema.oneOf));
  if (schema.allOf) return Object.assign({}, ...schema.allOf.map(inner));
  if (schema.const ?? schema.enum) return schema.const ?? pick(schema.enum);

  const type = pick([schema.type].flat());
  if (type === 'array' && schema.prefixItems) return schema.prefixItems.map(inner);
  if (type === 'array')
    return Array.from({ length: depth > 4 ? 0 : pick([0, 1, 3]) }, () => inner(schema.items));
  if (type !== 'object') return pick(SAMPLES[type]);
  const sent = Object.entries(schema.properties).filter(
    ([key]) => schema.required?.includes(key) || pick([true, false]),
  );
  return Object.fromEntries(sent.map(([key, part]) => [key, inner(part)]));
}
