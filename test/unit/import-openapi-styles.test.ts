import { describe, expect, test } from 'vitest';
import { errorFor, operationTool, partsIn, requestOf } from './imported.ts';

const STRING = { type: 'string' };
const LIST = { type: 'array', items: STRING };
const FILE = { type: 'string', format: 'binary' };
const FORM = 'application/x-www-form-urlencoded';
const orNull = (schema) => ({ anyOf: [schema, { type: 'null' }] });
const bodyOf = (type, media) => ({ requestBody: { required: true, content: { [type]: media } } });

const COLORS = [
  [STRING, 'blue'],
  [LIST, ['blue', 'black', 'brown']],
  [{ type: 'object' }, { R: 100, G: 200, B: 150 }],
];
/** The Style Examples of OpenAPI 3.1.1: for a string, a list and an object. */
const STYLES = [
  ['matrix', false, ';color=blue', ';color=blue,black,brown', ';color=R,100,G,200,B,150'],
  ['matrix', true, ';color=blue', ';color=blue;color=black;color=brown', ';R=100;G=200;B=150'],
  ['label', false, '.blue', '.blue,black,brown', '.R,100,G,200,B,150'],
  ['label', true, '.blue', '.blue.black.brown', '.R=100.G=200.B=150'],
  ['simple', false, 'blue', 'blue,black,brown', 'R,100,G,200,B,150'],
  ['simple', true, 'blue', 'blue,black,brown', 'R=100,G=200,B=150'],
  ['form', false, 'color=blue', 'color=blue,black,brown', 'color=R,100,G,200,B,150'],
  ['form', true, 'color=blue', 'color=blue&color=black&color=brown', 'R=100&G=200&B=150'],
  ['spaceDelimited', false, null, 'color=blue%20black%20brown', 'color=R%20100%20G%20200%20B%20150'],
  ['pipeDelimited', false, null, 'color=blue%7Cblack%7Cbrown', 'color=R%7C100%7CG%7C200%7CB%7C150'],
  ['deepObject', true, null, null, 'color%5BR%5D=100&color%5BG%5D=200&color%5BB%5D=150'],
];
const PLACES = { matrix: ['path'], label: ['path'], simple: ['path', 'header'] };
const SPELLINGS = [
  (schema) => schema,
  orNull,
  () => ({ allOf: [{ $ref: '#/components/schemas/Color' }] }),
  () => ({ oneOf: COLORS.map(([schema]) => schema) }),
  () => ({}),
];

async function written(place, rules, schema, color, schemas = {}) {
  const fields =
    place === 'form'
      ? bodyOf(FORM, { schema: { properties: { color: schema } }, encoding: { color: rules } })
      : { parameters: [{ name: 'color', in: place, schema, ...rules }] };
  const tool = await operationTool(fields, { path: place === 'path' ? '/{color}' : '/', schemas });
  const { url, headers, body } = await requestOf(tool, { color });
  const { pathname, search } = new URL(url);
  return { path: pathname.slice(1), query: search.slice(1), header: headers.color, form: body }[place];
}

test.each(STYLES)(
  'the %s style with explode %s, however the type is spelled',
  async (style, explode, ...texts) => {
    for (const place of PLACES[style] ?? ['query', 'form']) {
      for (const [index, [schema, color]] of COLORS.entries()) {
        if (texts[index] === null) continue;
        for (const spell of SPELLINGS)
          expect(await written(place, { style, explode }, spell(schema), color, { Color: schema })).toBe(
            texts[index],
          );
      }
    }
  },
);

test.each([
  ['query', { explode: false }, LIST, ['a,b', 'c&d'], 'color=a%2Cb,c%26d'],
  ['query', { explode: false }, LIST, [], ''],
  ['query', { explode: false }, orNull(LIST), null, ''],
  ['query', { explode: false }, {}, 0, 'color=0'],
  ['query', { allowReserved: true }, STRING, 'a/b%2Fc&d 5%', 'color=a/b%2Fc%26d%205%25'],
  ['query', { style: 'deepObject' }, LIST, ['a'], 'color%5B%5D=a'],
  ['query', { style: 'deepObject' }, { items: { type: 'object' } }, [{ a: 1 }], 'color%5B0%5D%5Ba%5D=1'],
  [
    'form',
    { style: 'deepObject' },
    { type: 'object' },
    { a: [1, 2] },
    'color%5Ba%5D%5B%5D=1&color%5Ba%5D%5B%5D=2',
  ],
  ['form', { style: 'deepObject' }, { anyOf: [LIST, { enum: [''] }] }, '', 'color='],
  ['query', { content: { 'application/json': { schema: LIST } } }, undefined, ['a'], 'color=%5B%22a%22%5D'],
  ['query', { content: { 'text/plain': { schema: STRING } } }, undefined, 'a', 'color=a'],
  ['header', {}, { type: 'object' }, { a: { b: 1 }, c: null }, 'a,{"b":1}'],
  ['path', {}, LIST, ['a/b', 'c,d'], 'a%2Fb,c%2Cd'],
  ['path', { style: 'matrix' }, STRING, '', ';color'],
  ['path', { allowReserved: true }, STRING, 'a/b c', 'a/b%20c'],
  ['form', { contentType: 'application/json' }, LIST, ['a'], 'color=%5B%22a%22%5D'],
])('in the %s, %j of %j writes %j', async (place, rules, schema, color, text) => {
  expect(await written(place, rules, schema, color)).toBe(text);
});

test('no style leads to another resource', async () => {
  await expect(written('path', {}, LIST, ['..'])).rejects.toThrow('cannot be part of a path');
  await expect(written('path', { style: 'label' }, STRING, '.')).rejects.toThrow('cannot be part of a path');
  await expect(written('path', { allowReserved: true }, STRING, 'a/../b')).rejects.toThrow('cannot be part');
});

test.each(['/{+name}', '/{name+}'])('the value of %s keeps its slashes', async (path) => {
  const tool = await operationTool({ parameters: [{ name: 'name', in: 'path', schema: STRING }] }, { path });
  expect(tool.inputSchema.required).toEqual(['name']);
  expect((await requestOf(tool, { name: 'a/b c' })).url).toBe('https://a.test/a/b%20c');
});

test('the default of an Accept parameter is sent', async () => {
  const type = 'application/vnd.shop+json;version=2';
  const tool = await operationTool({
    parameters: [{ name: 'Accept', in: 'header', schema: { ...STRING, default: type } }],
    responses: { 200: { content: { 'application/json': {} } } },
  });
  expect((await requestOf(tool)).headers.accept).toBe(type);
});

describe('multipart', () => {
  async function partsFor(schema, encoding, values) {
    const tool = await operationTool(bodyOf('multipart/form-data', { schema, encoding }));
    expect(errorFor(tool, values)).toBeUndefined();
    const { body, headers } = await requestOf(tool, values);
    return partsIn(body, headers['content-type']);
  }
  const HI = btoa('hi');
  const file = (fileName, type = 'application/octet-stream') => ({
    name: 'a',
    fileName,
    type,
    content: 'hi',
  });

  test.each([
    [orNull(FILE), {}, { a: HI }, [file('file')]],
    [{ allOf: [FILE], nullable: true }, {}, { a: HI, a_name: 'b.png' }, [file('b.png', 'image/png')]],
    [orNull(FILE), {}, { a: null }, []],
    [orNull({ type: 'array', items: FILE }), {}, { a: [HI, HI], a_names: ['b'] }, [file('b'), file('file2')]],
    [{ ...STRING, contentMediaType: 'image/gif' }, {}, { a: HI }, [file('file', 'image/gif')]],
    [{}, { contentType: 'image/gif' }, { a: HI }, [file('file', 'image/gif')]],
    [FILE, {}, { a: `data:image/gif;base64,${HI}` }, [file('file', 'image/gif')]],
    [{ anyOf: [FILE, STRING] }, {}, { a: 'AgACAgIA' }, [{ name: 'a', content: 'AgACAgIA' }]],
    [{ anyOf: [FILE, STRING] }, {}, { a: `data:image/gif;base64,${HI}` }, [file('file', 'image/gif')]],
    [{ anyOf: [FILE, STRING] }, {}, { a: HI, a_name: 'b' }, [file('b')]],
    [FILE, {}, { a: '' }, [{ ...file('file'), content: '' }]],
    [STRING, {}, { a: 'one\ntwo' }, [{ name: 'a', content: 'one\ntwo' }]],
    [STRING, { contentType: 'text/csv' }, { a: 'x' }, [{ name: 'a', type: 'text/csv', content: 'x' }]],
    [{ type: 'object' }, {}, { a: { b: 1 } }, [{ name: 'a', type: 'application/json', content: '{"b":1}' }]],
    [LIST, { explode: false }, { a: ['x', 'y'] }, [{ name: 'a', content: 'x,y' }]],
    [{ type: 'object' }, { style: 'deepObject' }, { a: { b: 1 } }, [{ name: 'a[b]', content: '1' }]],
  ])('a field of %j and %j, given %j', async (schema, encoding, values, parts) => {
    expect(await partsFor({ properties: { a: schema } }, { a: encoding }, values)).toEqual(parts);
  });

  test('a file in one of several forms is a file too', async () => {
    const schema = { oneOf: [{ properties: { a: FILE } }, { properties: { url: STRING } }] };
    expect(await partsFor(schema, {}, { body: { a: HI } })).toEqual([file('file')]);
  });

  test('text in place of base64 is an error', async () => {
    await expect(partsFor({ properties: { a: FILE } }, {}, { a: 'Dear Sir, hello' })).rejects.toThrow(
      'in base64',
    );
  });
});

test.each([
  [['application/json-patch+json', 'application/json'], {}, 1, 'application/json', '1'],
  [['text/plain; charset=latin1'], STRING, 'ö', 'text/plain; charset=utf-8', 'ö'],
  [['application/jwt'], STRING, 'a.b', 'application/jwt', 'a.b'],
  [
    ['application/vnd.openxmlformats-a.sheet'],
    FILE,
    btoa('PK'),
    'application/vnd.openxmlformats-a.sheet',
    'PK',
  ],
])('a body of %j', async (types, schema, value, type, body) => {
  const content = Object.fromEntries(types.map((each) => [each, { schema }]));
  const tool = await operationTool({ requestBody: { content } });
  expect(await requestOf(tool, { body: value })).toMatchObject({ body, headers: { 'content-type': type } });
});

test('bytes of several types are sent as the one that is named', async () => {
  const tool = await operationTool({ requestBody: { content: { 'image/png': {}, 'image/gif': {} } } });
  const { headers } = await requestOf(tool, { body: btoa('GIF'), content_type: 'image/gif' });
  expect(headers['content-type']).toBe('image/gif');
});
