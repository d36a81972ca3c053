import { describe, expect, test } from 'vitest';
import { attach, separateFiles } from '../../src/call/instruction/attachments.ts';
import { readAnswer, userPrompt } from '../../src/call/instruction/prompt.ts';
import { mediaOf, rowsFromSchema } from '../../src/schema/rows/read.ts';
import { schemaFromRows } from '../../src/schema/rows/write.ts';
import { answerSchema } from '../../src/tool/instruction.ts';
import { objectOf, toolIn } from '../support/tools.ts';

const IMAGE = { type: 'string', contentMediaType: 'image/*' };
const PDF = { type: 'string', contentMediaType: 'application/pdf' };
const JPEG_BYTES = btoa('\xff\xd8\xff and the rest of it');

describe('an instruction', () => {
  function filled(source, values, names = Object.keys(values)) {
    const tool = toolIn('instruction', source, Object.fromEntries(names.map((name) => [name, {}])));
    return userPrompt(tool, values).value.split('\n\nInputs:\n')[0];
  }

  test.each([
    ['Text, text, Texts, my_Text, éText, (Text)', { Text: 'X' }, 'X, text, Texts, my_Text, éText, (X)'],
    ['A then B', { A: 'B $& $1', B: 'A' }, 'B $& $1 then A'],
    ['Due Date or Due', { Due: 1, 'Due Date': 2 }, '2 or 1'],
    ['a.b, axb, c(d', { 'a.b': true, 'c(d': [1, { e: null }] }, 'true, axb, [1,{"e":null}]'],
    ['请总结Text的内容', { Text: 'X' }, '请总结X的内容'],
    ['No inputs.', {}, 'No inputs.'],
  ])('%s', (source, values, expected) => expect(filled(source, values)).toBe(expected));

  test('has null for an input that is left out', () => {
    expect(filled('Use constructor.', {}, ['constructor'])).toBe('Use null.');
  });

  test('is refused if its inputs make it too large', () => {
    const tool = toolIn('instruction', 'A '.repeat(100_000), { A: 'string' });
    expect(userPrompt(tool, { A: 'x'.repeat(1e6) }).error.message).toContain('16 MB');
  });
});

describe('an answer', () => {
  test.each([
    '{"a": "}"}',
    '```json\r\n{"a": "}"}\r\n```',
    'Here [1] it is:\n```\n{"a": "}",}\n```\nAnything {else}?',
    '<think>Perhaps {"a": 1}?</think>\nSure: {"a": "}"} Done.',
    'From [attached file 1]: {"a": "}"}',
  ])('is found in %j', (text) => expect(readAnswer(text).value).toEqual({ a: '}' }));

  test.each([
    ['', /not a JSON object/],
    ['[{"a": 1}]', /not a JSON object/],
    ['{"a": ', /not valid JSON/],
    ['{"a": 12345678901234567890}', /as a string/],
  ])('%j is sent back', (text, complaint) => expect(readAnswer(text).error).toMatch(complaint));

  test('needs every output, unless the schema lists some', () => {
    const properties = { a: {}, b: {} };
    expect(answerSchema({ outputSchema: { properties } }).required).toEqual(['a', 'b']);
    expect(answerSchema({ outputSchema: { properties, required: ['b'] } }).required).toEqual(['b']);
  });
});

describe('files', () => {
  test('are found in lists, objects, references and unions', () => {
    const root = {
      ...objectOf({
        pages: { type: 'array', items: { $ref: '#/$defs/page' } },
        either: { anyOf: [IMAGE, PDF, { type: 'null' }] },
        html: { type: 'string', contentMediaType: 'text/html' },
      }),
      $defs: { page: objectOf({ scan: IMAGE }) },
    };
    const { data, files } = separateFiles({ pages: [{ scan: 'a', n: 1 }], either: 'b', html: 'c' }, root);
    expect(data).toEqual({
      pages: [{ scan: '[attached file 1]', n: 1 }],
      either: '[attached file 2]',
      html: 'c',
    });
    expect(files).toMatchObject([
      { name: 'pages[0].scan', text: 'a', kinds: ['image'] },
      { name: 'either', text: 'b', kinds: ['image', 'pdf'] },
    ]);
  });

  const attached = (text) => attach(separateFiles({ photo: text }, objectOf({ photo: IMAGE })).files);

  test.each([
    `data:image/png;base64,${JPEG_BYTES}`,
    ` DATA:application/octet-stream;name=a.bin;base64,${JPEG_BYTES}\n`,
    `${JPEG_BYTES.slice(0, 8)}\r\n${JPEG_BYTES.slice(8)}`,
  ])('go as what their bytes say: %j', async (text) => {
    expect((await attached(text)).value[1]).toEqual({ mediaType: 'image/jpeg', base64: JPEG_BYTES });
  });

  test.each([
    ['cat.png', /^photo: expected an http or https URL or a base64 data URL, got "cat.png"/],
    ['data:image/png;base64,<b>', /base64 data URL/],
    ['data:image/png;base64,', /empty/],
    ['data:image/svg+xml;base64,AAAA', /SVG/],
    [`data:image/png;base64,${btoa('%PDF-1.4 and so on')}`, /expected an image, got application\/pdf/],
  ])('%s is refused', async (text, message) => {
    expect((await attached(text)).error).toEqual({
      kind: 'arguments',
      message: expect.stringMatching(message),
    });
  });

  test('are a type of row', () => {
    const schema = objectOf({ a: { ...IMAGE, contentMediaType: 'image/png' } });
    const [row] = rowsFromSchema(schema);
    const written = (change) => schemaFromRows([{ ...row, ...change }], schema).schema.properties.a;
    expect(mediaOf(row)).toBe('image');
    expect(written({ media: 'image' })).toEqual(schema.properties.a);
    expect(written({ media: 'pdf' })).toEqual(PDF);
    expect(written({ media: 'none' })).toEqual({ type: 'string' });
    expect(written({ type: 'number', media: 'none' })).toEqual({ type: 'number' });
  });
});
