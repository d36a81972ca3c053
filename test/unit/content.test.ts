import { expect, test } from 'vitest';
import { contentOf, structuredResult } from '../../src/call/content.ts';
import { reportedError } from '../../src/call/run-record.ts';
import { joinBatch } from '../../src/runtime/batch.ts';
import { fc } from '../support/arbitraries.ts';

const DOT =
  'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP4z8DwHwAFAAH/iZk9HQAAAABJRU5ErkJggg==';
const URL_OF_DOT = `data:image/png;base64,${DOT}`;
const PDF = btoa('%PDF-1.4 and so on');
const image = { type: 'image', mimeType: 'image/png', data: DOT };
const text = (text) => ({ type: 'text', text });
const LABEL = '[Attachment 1: image/png, 70 bytes]';

test.each([
  ['a data URL', URL_OF_DOT, LABEL, [image]],
  ['a data URL wrapped into lines', URL_OF_DOT.replace(/.{40}/g, '$&\n'), LABEL, [image]],
  ['a data URL with the wrong type', `data:image/jpeg;base64,${DOT}`, LABEL, [image]],
  ['a data URL without its padding', URL_OF_DOT.slice(0, -2), LABEL, [image]],
  ['a block alone', image, LABEL, [image]],
  ['a block that holds a data URL', [{ ...image, data: URL_OF_DOT }], LABEL, [image]],
  ['an MCP result', { content: [image, text('A dot.')] }, `${LABEL}\nA dot.`, [image, text('A dot.')]],
  ['a list of blocks', [text('A dot.'), image], `A dot.\n${LABEL}`, [text('A dot.'), image]],
  ['Markdown', `![dot](${URL_OF_DOT}).`, `![dot](${LABEL}).`, [text(`![dot](${LABEL}).`), image]],
])('%s is sent as an image', (_name, result, forModel, content) => {
  expect(contentOf(result)).toEqual({ forModel, content });
});

test('files at any depth leave a label, and one that repeats is sent once', () => {
  const { forModel, content } = contentOf({
    charts: [{ url: URL_OF_DOT }, image],
    report: { contentType: 'application/pdf', base64: PDF },
  });
  expect(JSON.parse(forModel)).toEqual({
    charts: [{ url: LABEL }, LABEL],
    report: { contentType: 'application/pdf', base64: '[Attachment 2: application/pdf, 18 bytes]' },
  });
  const pdf = { type: 'resource', resource: { uri: 'attachment:2', mimeType: 'application/pdf', blob: PDF } };
  expect(content).toEqual([text(forModel), image, pdf]);
});

test("a result in MCP's shape with no file is its text", () => {
  expect(contentOf({ content: [text('a'), text('b')], _meta: { private: 1 } })).toEqual({ forModel: 'a\nb' });
  expect(contentOf({ content: [], structuredContent: { n: 1 } })).toEqual({ forModel: '{"n":1}' });
});

test.each([
  [{ id: 'm1', content: [text('A chat message.')] }],
  [{ content: [{ ...text('Rich text.'), marks: [{ type: 'strong' }] }] }],
  [{ content: [] }],
  [[]],
  [{ example: 'data:image/png;base64,iVBORw0KGgoAAAANSUhEUg...' }],
])('%j is data, and is sent whole', (result) => {
  expect(contentOf(result)).toEqual({ forModel: JSON.stringify(result) });
});

test('any JSON without a file is sent as JSON.stringify gives it', () => {
  fc.assert(
    fc.property(fc.json(), (json) => {
      const value = JSON.parse(json);
      expect(contentOf(value)).toEqual({
        forModel: typeof value === 'string' ? value : JSON.stringify(value),
      });
    }),
  );
});

test('isError is an error, in the spelling of either SDK', () => {
  const error = { kind: 'exception', message: 'No such order.' };
  expect(reportedError({ content: [text('No such order.')], isError: true })).toEqual(error);
  expect(reportedError({ content: [text('No such order.')], is_error: true, meta: null })).toEqual(error);
  expect(reportedError({ content: [text('Fine.')], isError: false })).toBeUndefined();
});

test('the items of a batch are unwrapped, and their files are sent', () => {
  const outputs = [{ content: [text('a')] }, { content: [image] }];
  const { forAgent } = joinBatch(
    {},
    outputs.map((output) => ({ output, artifacts: {} })),
  );
  const { forModel, content } = contentOf(forAgent);
  expect(JSON.parse(forModel)).toEqual([{ output: 'a' }, { output: [LABEL] }]);
  expect(content.at(-1)).toEqual(image);
});

test('structured content holds neither the wrapper nor base64', () => {
  expect(structuredResult({}, { content: [text('1')], structuredContent: { n: 1 } })).toEqual({ n: 1 });
  expect(structuredResult({}, { content: [text('1')] })).toBeUndefined();
  expect(structuredResult({}, { chart: URL_OF_DOT })).toEqual({ chart: LABEL });
});

test.each([
  (base64) => ({ type: 'image', base64, mime_type: 'image/png' }),
  (data) => ({ type: 'image', source_type: 'base64', data, mime_type: 'image/png' }),
  (data) => ({ type: 'image', source: { type: 'base64', media_type: 'image/png', data } }),
  (data) => ({ inlineData: { mimeType: 'image/png', data } }),
])("another framework's block is sent as an image: %#", (blockOf) => {
  const forModel = JSON.stringify(blockOf(LABEL));
  expect(contentOf(blockOf(DOT))).toEqual({ forModel, content: [text(forModel), image] });
});

test('text beside a media type is no file', () => {
  expect(contentOf({ mimeType: 'text/plain', data: 'Hello' }).content).toBeUndefined();
});

test('a word on the line after a data URL is no part of the file', () => {
  expect(contentOf(`${URL_OF_DOT}\nDone`).content).toEqual([text(`${LABEL}\nDone`), image]);
});
