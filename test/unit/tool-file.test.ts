import { describe, expect, test } from 'vitest';
import { readTools, writeTools } from '../../src/formats/reading/files.ts';
import { anyJson, anySchema, fc } from '../support/arbitraries.ts';
import { js } from '../support/tools.ts';

const read = (content) => readTools(new Blob([content]), {});
const write = async (...tools) => (await writeTools(tools, 'toolwright')).text();
const pretty = (value) => JSON.stringify(value, null, 2);

const anyTool = fc.record(
  {
    formatVersion: fc.constant(1),
    name: fc.stringMatching(/^[\w$-][\w$.-]{0,20}$/),
    inputSchema: anySchema,
    description: fc.string({ unit: 'binary' }),
    source: fc.array(fc.string({ unit: 'grapheme' })).map((lines) => lines.join('\n')),
    'x-anything': anyJson,
    _meta: anyJson,
  },
  { requiredKeys: ['formatVersion', 'name', 'inputSchema'], noNullPrototype: true },
);

describe('writing', () => {
  test('any tools come back whole, and write the same text again', async () => {
    await fc.assert(
      fc.asyncProperty(fc.array(anyTool, { minLength: 1, maxLength: 3 }), async (tools) => {
        const text = await write(...tools);
        const result = await read(text);
        expect(result.tools).toEqual(tools);
        expect(await write(...result.tools)).toBe(text);
      }),
      { numRuns: 100 },
    );
  });

  test('fields have one order, and code one line to a line', async () => {
    const tool = {
      z: 1,
      limits: { memoryMb: 64, timeoutMs: 9 },
      source: 'a\nb',
      inputSchema: {},
      a: 1,
      name: 'n',
      formatVersion: 1,
    };
    const expected = {
      formatVersion: 1,
      name: 'n',
      inputSchema: {},
      source: ['a', 'b'],
      limits: { timeoutMs: 9, memoryMb: 64 },
      a: 1,
      z: 1,
    };
    expect(await write(tool)).toBe(`${pretty(expected)}\n`);
  });

  test('an unknown format is refused by name', async () => {
    await expect(writeTools([], 'constructor')).rejects.toThrow(/no format "constructor".*toolwright/);
  });
});

describe('reading', () => {
  const tool = js('one\ntwo');

  test.each([
    ['a byte order mark and CRLF', `\ufeff${pretty(tool).replaceAll('\n', '\r\n')}`],
    ['comments and trailing commas', `// mine\n${pretty(tool).replace(/\n}$/, ', /* end */ }')}`],
    ['CRLF inside the source', pretty({ ...tool, source: 'one\r\ntwo' })],
    ['lines that end in CR', pretty({ ...tool, source: ['one\r', 'two'] })],
    [
      'a list with the version only at the top',
      pretty({ formatVersion: 1, tools: [{ ...tool, formatVersion: undefined }] }),
    ],
    ['a Markdown fence', `\`\`\`json\n${pretty(tool)}\n\`\`\`\n`],
    ['UTF-16, as PowerShell saves it', Buffer.from(`\ufeff${pretty(tool)}`, 'utf16le')],
    ['a bare list', pretty([tool])],
  ])('%s read as a clean file does', async (_title, text) => {
    expect(await read(text)).toEqual({ tools: [tool], problems: [] });
  });

  test.each([
    ['an empty file', ' \n', /empty/],
    ['a file that is cut off', pretty(tool).slice(0, 42), /^Line 3.*ends too early/],
    ['curly quotes', '{\n“name”: 1}', /^Line 2.*straight double quotes/],
    ['a repeated key', '{"name": "a",\n"name": "b"}', /^Line 2.*"name" appears twice/],
    ['Latin-1', Buffer.from(pretty({ ...tool, description: 'Marée' }), 'latin1'), /Save it as UTF-8/],
    ['UTF-16 with no mark', Buffer.from(pretty(tool), 'utf16le'), /Save it as UTF-8/],
    ['some other JSON', '{"name": "a"}', /no tool in a known format/],
    ['a newer version', pretty({ ...tool, formatVersion: 2 }), /^Line 2.*version 2.*newer/],
    ['a newer list', pretty({ formatVersion: 2, tools: [tool] }), /version 2.*newer/],
    ['a bad name', pretty({ ...tool, name: '.a' }), /^Line 3.*start with a dot/],
    ['a missing schema', pretty({ formatVersion: 1, name: 'a' }), /"inputSchema" is missing/],
    ['a limit out of range', pretty({ ...tool, limits: { memoryMb: 8 } }), /^Line 12.*32 to 2048 MB, not 8/],
    ['too much depth', '['.repeat(1e5), /500 levels/],
    [
      'too many tools',
      `{"formatVersion": 1, "tools": [${Array(20_001).fill('{}')}]}`,
      /20,001 tools; the limit is 20,000/,
    ],
    ['too many bytes', new Uint8Array(64 * 2 ** 20 + 1), /limit is 64 MB/],
  ])('%s is refused with its cause', async (_title, content, cause) => {
    expect(await read(content)).toEqual({ tools: [], problems: [expect.stringMatching(cause)] });
  });

  test('a file of exactly 64 MB, with exactly 20,000 tools, is read', async () => {
    const tools = Array.from({ length: 20_000 }, (_, n) => ({ name: `t${n}`, inputSchema: {} }));
    const text = JSON.stringify({ formatVersion: 1, tools }).padEnd(64 * 2 ** 20);
    expect(await read(text)).toMatchObject({ tools: { length: 20_000 }, problems: [] });
  });

  test('a replacement character that the file really has is kept', async () => {
    const marked = { ...tool, description: 'A reply held \uFFFD.' };
    expect((await read(pretty(marked))).tools).toEqual([marked]);
  });

  test('one bad tool is named, and the others are read', async () => {
    const { tools, problems } = await read(
      pretty({ formatVersion: 1, tools: [{ ...tool, name: 'bad', language: 'go' }, tool] }),
    );
    expect(tools).toEqual([tool]);
    expect(problems).toEqual([expect.stringMatching(/^Line 12 \(bad\): "language" must be .*not "go"/)]);
  });

  test('a number that had to be rounded is mentioned', async () => {
    const { problems } = await read(
      '{"formatVersion": 1, "name": "a", "inputSchema": {"default": 9007199254740993}}',
    );
    expect(problems).toEqual([expect.stringMatching(/9007199254740993.*rounded/)]);
  });
});
