import fc from 'fast-check';

fc.configureGlobal({ seed: 20_310_203, numRuns: 300 });

export { fc };

/** As it is after a trip through JSON text, which has no -0 and no null prototype. */
const plain = (value) => JSON.parse(JSON.stringify(value));

export const anyJson = fc.jsonValue({ maxDepth: 3, stringUnit: 'binary' }).map(plain);
const key = fc.oneof(
  fc.constantFrom('a', 'b', '$c', ' d ', '', '__proto__', 'constructor', 'type'),
  fc.string(),
);
const typeName = fc.constantFrom('string', 'number', 'integer', 'boolean', 'array', 'object', 'null');

/** Schemas of every shape, sensible or not. */
export const anySchema = fc
  .letrec((again) => ({
    part: fc.oneof(
      { maxDepth: 3 },
      fc.constantFrom(true, false, {}, { $ref: '#' }, { type: 'string' }),
      again('part').map((part) => ({ anyOf: [part, { type: 'null' }], default: null })),
      fc.record(
        {
          type: fc.oneof(typeName, fc.uniqueArray(typeName, { maxLength: 3 })),
          description: fc.string(),
          default: anyJson,
          enum: fc.oneof(fc.array(fc.string()), fc.array(anyJson)),
          minimum: fc.integer(),
          items: again('part'),
          properties: fc.dictionary(key, again('part'), { maxKeys: 3 }),
          required: fc.uniqueArray(key, { maxLength: 2 }),
        },
        { requiredKeys: [] },
      ),
    ),
    root: fc.record(
      {
        type: fc.constant('object'),
        properties: fc.dictionary(key, again('part'), { maxKeys: 4 }),
        required: fc.uniqueArray(key, { maxLength: 3 }),
      },
      { requiredKeys: ['type'] },
    ),
  }))
  .root.map(plain);
