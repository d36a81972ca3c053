import { describe, expect, test } from 'vitest';
import { errorFor, operationTool, partsIn, requestOf } from './imported.ts';

const STRING = { type: 'string' };
const INT64 = { type: 'integer', format: 'int64' };
const ref = (name) => ({ $ref: `#/components/schemas/${name}` });
const listOf = (items) => ({ type: 'array', items });
const objectOf = (properties, ...required) => ({ type: 'object', properties, required });
const posting = (schema, schemas, { type = 'application/json', required = true } = {}) =>
  operationTool({ requestBody: { required, content: { [type]: { schema } } } }, { schemas });

describe('allOf', () => {
  test('a later part adds to a field', async () => {
    const tool = await posting({
      allOf: [
        objectOf({ size: { type: 'integer' }, kind: { enum: ['a', 'b'] } }),
        objectOf({ size: { description: 'Frame size.' }, kind: { enum: ['b', 'c'] } }, 'note'),
      ],
    });
    expect(tool.inputSchema.properties.size).toEqual({ type: 'integer', description: 'Frame size.' });
    expect(['a', 'b', 'c'].filter((kind) => !errorFor(tool, { kind, note: 1 }))).toEqual(['b']);
    expect((await requestOf(tool, { note: 1 })).body).toBe('{"note":1}');
  });

  test('properties beside a reference add to its own', async () => {
    const both = { ...ref('Base'), ...objectOf({ b: STRING }, 'b') };
    const schemas = { Base: objectOf({ a: STRING }, 'a') };
    expect((await posting(both, schemas)).inputSchema.required).toEqual(['a', 'b']);
    expect(errorFor(await posting(listOf(both), schemas), { body: [{ b: 'x' }] })).toContain('body[0].a');
  });

  test('a child may extend a parent that lists it', async () => {
    const Pet = { ...objectOf({ name: STRING }, 'name'), oneOf: [ref('Cat'), ref('Dog')] };
    const child = (field) => ({ allOf: [ref('Pet'), objectOf({ [field]: STRING }, field)] });
    const schemas = { Pet, Cat: child('purr'), Dog: child('bark') };
    const tool = await posting(ref('Pet'), schemas);
    expect(errorFor(tool, { body: { name: 'a', bark: 'b' } })).toBeUndefined();
    expect(errorFor(tool, { body: { bark: 'b' } })).toContain('name');
    expect((await posting(ref('Cat'), schemas)).inputSchema.required).toEqual(['name', 'purr']);
  });
});

describe('readOnly', () => {
  const schemas = {
    Stamp: { ...STRING, readOnly: true },
    Stored: objectOf({ id: ref('Stamp') }),
    Writable: objectOf({ id: STRING }, 'id'),
  };
  test.each([
    [{ allOf: [ref('Stored'), { required: ['id'] }] }],
    [{ allOf: [ref('Stored')], required: ['id'] }],
    [objectOf({ id: { allOf: [ref('Stamp')] } }, 'id')],
    [objectOf({ id: { anyOf: [ref('Stamp'), { type: 'null' }] } }, 'id')],
    [{ allOf: [ref('Writable'), objectOf({ id: { readOnly: true } })] }],
  ])('is not required in %j', async (schema) => {
    expect((await posting(schema, schemas)).inputSchema).toEqual({ type: 'object' });
    const tool = await posting(objectOf({ list: listOf(schema), other: ref('Writable') }), schemas);
    expect(errorFor(tool, { list: [{}] })).toBeUndefined();
    expect(errorFor(tool, { other: {} })).toContain('other.id');
  });
});

describe('an optional body', () => {
  test.each(['application/json', 'application/x-www-form-urlencoded', 'multipart/form-data'])(
    'of %s is left out whole, or has its required fields',
    async (type) => {
      const tool = await posting(
        objectOf({ reason: STRING, note: STRING }, 'reason'),
        {},
        { type, required: false },
      );
      expect([errorFor(tool, {}), errorFor(tool, { reason: 'late' })]).toEqual([undefined, undefined]);
      expect(errorFor(tool, { note: 'a' })).toContain('reason');
      const { body, headers } = await requestOf(tool);
      expect([body, headers]).toEqual(['', {}]);
      const full = await requestOf(tool, { reason: 'late' });
      expect([full.body, full.headers['content-type']]).toEqual([
        expect.stringContaining('late'),
        expect.stringContaining(type),
      ]);
    },
  );

  test('that is one input has no type when it is left out', async () => {
    const tool = await posting(listOf(STRING), {}, { required: false });
    expect([errorFor(tool, {}), (await requestOf(tool)).headers]).toEqual([undefined, {}]);
  });
});

test.each([1, 20])('100 schemas may each refer to %i of the others', async (count) => {
  const schemaAt = (at) => {
    const links = Array.from({ length: count }, (_, step) => [`to${step}`, ref((at + step + 1) % 100)]);
    return [at, objectOf({ name: STRING, ...Object.fromEntries(links) })];
  };
  const tool = await posting(
    ref(0),
    Object.fromEntries(Array.from({ length: 100 }, (_, at) => schemaAt(at))),
  );
  const nested = (name) => Array.from({ length: 30 }).reduce((to0) => ({ to0 }), { name });
  expect(errorFor(tool, nested('a'))).toBeUndefined();
  expect(errorFor(tool, nested(1))).toContain('name');
});

test.each([
  [{ ...STRING, enum: [1, 2] }, '1'],
  [{ type: 'integer', enum: ['1', '2'] }, 1],
  [{ ...listOf(STRING), enum: ['a'] }, ['a']],
  [{ ...STRING, 'x-nullable': true }, null],
  [{ type: 'object', allOf: [{ type: 'object' }], nullable: true }, null],
])('%j takes %j', async (schema, a) => {
  expect(errorFor(await posting(objectOf({ a: schema }, 'a')), { a })).toBeUndefined();
});

describe('a 64-bit integer', () => {
  const ID = '7300000000000000123';

  test('is given as text in the path, the query and a header', async () => {
    const parameters = [
      { name: 'id', in: 'path', schema: { type: 'integer' } },
      { name: 'after', in: 'query', schema: listOf(ref('Long')) },
      { name: 'shard', in: 'header', schema: { anyOf: [ref('Long'), { type: 'null' }] } },
      { name: 'where', in: 'query', content: { 'application/json': { schema: objectOf({ a: INT64 }) } } },
    ];
    const tool = await operationTool({ parameters }, { path: '/{id}', schemas: { Long: INT64 } });
    const values = { id: ID, after: [1, ID], shard: ID, where: { a: ID } };
    expect(errorFor(tool, values)).toBeUndefined();
    const { url, headers } = await requestOf(tool, values);
    expect([decodeURIComponent(url), headers.shard]).toEqual([
      `https://a.test/${ID}?after=1&after=${ID}&where={"a":${ID}}`,
      ID,
    ]);
  });

  test('goes out as a number at any depth of a JSON body, while text stays text', async () => {
    const Node = objectOf({ id: INT64, owner: objectOf({ id: STRING }), children: listOf(ref('Node')) });
    const counts = { properties: { label: STRING }, additionalProperties: INT64 };
    const tool = await posting(objectOf({ tree: ref('Node'), counts, either: { anyOf: [INT64, STRING] } }), {
      Node,
    });
    const values = {
      tree: { id: 1, owner: { id: ID }, children: [{ children: [{ id: ID }] }] },
      counts: { a: ID, label: ID },
      either: ID,
    };
    expect(errorFor(tool, values)).toBeUndefined();
    expect((await requestOf(tool, values)).body).toBe(
      `{"tree":{"id":1,"owner":{"id":"${ID}"},"children":[{"children":[{"id":${ID}}]}]},"counts":{"a":${ID},"label":"${ID}"},"either":"${ID}"}`,
    );
  });

  test('does so as the whole body, and in a form’s JSON', async () => {
    expect((await requestOf(await posting(listOf(INT64)), { body: [ID, 2] })).body).toBe(`[${ID},2]`);
    const form = await posting(
      objectOf({ meta: objectOf({ a: INT64 }) }),
      {},
      { type: 'multipart/form-data' },
    );
    const { body, headers } = await requestOf(form, { meta: { a: ID } });
    expect(partsIn(body, headers['content-type'])[0].content).toBe(`{"a":${ID}}`);
  });

  test.each([{ minimum: 0 }, { minimum: 1 }, { exclusiveMinimum: 0 }])(
    'of %j may be short text',
    async (bound) => {
      const tool = await posting(objectOf({ id: { ...INT64, ...bound } }));
      expect(errorFor(tool, { id: '12' })).toBeUndefined();
      expect((await requestOf(tool, { id: '12' })).body).toBe('{"id":12}');
    },
  );

  test('is known by its name in a list that two fields share', async () => {
    const tool = await posting(objectOf({ user_ids: ref('List'), sizes: ref('List') }), {
      List: listOf({ type: 'integer' }),
    });
    expect(errorFor(tool, { user_ids: [ID] })).toBeUndefined();
    expect(errorFor(tool, { sizes: [ID] })).toContain('sizes');
  });

  test.each([
    [{ ...INT64, minimum: 10 }, '9'],
    [{ ...INT64, exclusiveMinimum: 0 }, '0'],
    [INT64, 'huge'],
    [INT64, '1.5'],
    [{ ...INT64, minimum: 1 }, '0'],
    [{ ...INT64, minimum: 1 }, `-${ID}`],
    [{ ...INT64, maximum: 100 }, ID],
    [{ type: 'integer', format: 'int32' }, ID],
  ])('of %j is not %j', async (schema, id) => {
    expect(errorFor(await posting(objectOf({ id: schema })), { id })).toContain('id');
  });

  test('that the document gives as a default is not sent rounded', async () => {
    const tool = await operationTool({
      parameters: [{ name: 'a', in: 'query', schema: { ...INT64, default: 2 ** 62 } }],
    });
    expect((await requestOf(tool)).url).toBe('https://a.test/x');
  });
});
