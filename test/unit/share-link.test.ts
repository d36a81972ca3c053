import { describe, expect, test } from 'vitest';
import { Redactor } from '../../src/app/redaction/redactor.ts';
import { MAX_LINK_LENGTH, hashOfAddress, hashOfTool, readLink } from '../../src/formats/link/link.ts';
import { pack } from '../../src/formats/link/packing.ts';
import { fileAddress } from '../../src/formats/reading/address.ts';
import { anyJson, anySchema, fc } from '../support/arbitraries.ts';
import { js } from '../support/tools.ts';

const anyText = fc.string({ unit: 'binary' });
const anyShared = fc.record(
  {
    tool: fc.record(
      {
        formatVersion: fc.constant(1),
        name: fc.stringMatching(/^[\w$-][\w$.-]{0,20}$/),
        description: anyText,
        inputSchema: anySchema,
        language: fc.constantFrom('javascript', 'python'),
        source: fc.array(anyText).map((lines) => lines.join('\n').replaceAll('\r', '')),
        tests: fc.array(fc.record({ arguments: anyJson })),
        'x-unknown': anyJson,
      },
      { requiredKeys: ['formatVersion', 'name', 'inputSchema'] },
    ),
    arguments: fc.dictionary(anyText, anyJson, { maxKeys: 3 }),
  },
  { requiredKeys: ['tool'] },
);

const tool = js('return a * 2', { a: 'number' });
const hash = await hashOfTool({ tool });
const dataStart = hash.lastIndexOf('/') + 1;

async function hashHolding(text) {
  const data = await pack(text);
  return `#/share/1/${data.length}/${data}`;
}

test('any tool comes back from its link, which an address leaves as it is', async () => {
  await fc.assert(
    fc.asyncProperty(anyShared, async (shared) => {
      const written = await hashOfTool(shared);
      expect(written).toMatch(/^#[\w/-]+$/);
      expect(await readLink(new URL(written, 'https://site.test/').hash)).toEqual({
        ok: true,
        value: shared,
      });
    }),
  );
});

test('a link that mail wrapped, or that a sentence ends with, still opens', async () => {
  const wrapped = hash.slice(0, dataStart) + hash.slice(dataStart).replace(/.{40}/g, '$&%0D%0A%20');
  for (const changed of [wrapped, `${hash}).`]) expect((await readLink(changed)).value).toEqual({ tool });
});

describe('a link that cannot be opened says why', () => {
  test('cut off at any place', async () => {
    for (let end = '#/share'.length; end < hash.length; end++)
      expect((await readLink(hash.slice(0, end))).error).toMatch(/cut off/);
  });

  test('changed at any place', async () => {
    for (let at = dataStart; at < hash.length; at++) {
      const changed = hash.slice(0, at) + (hash[at] === 'A' ? 'w' : 'A') + hash.slice(at + 1);
      const { value, error } = await readLink(changed);
      // A few bits of compressed data are spare.
      if (value) expect(value).toEqual({ tool });
      else expect(error).toMatch(/damaged/);
    }
  });

  test.each([
    ['newer', () => '#/share/3/anything', /version 3, from a newer Toolwright/],
    ['with a newer tool', () => hashHolding('{"tool": {"formatVersion": 3}}'), /version 3, from a newer/],
    ['too long', () => `#/share/1/40000/${'A'.repeat(40_000)}`, /too large.*32,000/],
    ['too large unpacked', () => hashHolding(' '.repeat(20e6)), /too large.*2 MB/],
    ['with no tool', () => hashHolding('{"tool": {"formatVersion": 1}}'), /"name" is missing/],
    ['to a script', () => '#/share/1/from/javascript%3Aalert(1)', /should start with https/],
    ['with half an escape', () => '#/share/1/from/https%3A%2', /damaged/],
  ])('%s', async (_title, make, cause) => {
    expect((await readLink(await make())).error).toMatch(cause);
  });
});

test('a tool that could not be read back gets no link', async () => {
  const noise = fc.sample(fc.noBias(fc.nat()), MAX_LINK_LENGTH / 4).join();
  expect(await hashOfTool({ tool: js(noise) })).toBeUndefined();
  expect(await hashOfTool({ tool: { ...tool, description: ' '.repeat(3e6) } })).toBeUndefined();
});

test('a link to a hosted file keeps its address, written by us or by hand', async () => {
  const href = 'https://files.test/a%20b/tool(1).json?ref=main&x=%2F';
  for (const written of [hashOfAddress(new URL(href)), `#/share/1/from/${href}`])
    expect((await readLink(written)).value.address.href).toBe(href);
  expect(fileAddress(' https://github.com/o/r/blob/main/a.tool.json#L3 ').value.href).toBe(
    'https://raw.githubusercontent.com/o/r/main/a.tool.json',
  );
  expect(fileAddress('https://me:word@files.test/a.json').error).toMatch(/password/);
});

test('no secret gets into a link, wherever it was typed', async () => {
  const value = 'sk-live-123456';
  const leaky = js(
    `return "${value}"`,
    { key: { type: 'string', default: value, description: value } },
    {
      variables: [
        { name: 'KEY', secret: true, default: 'only-a-default' },
        { name: 'URL', default: `/?k=${value}` },
      ],
      _meta: { note: value },
    },
  );
  const redactor = new Redactor([{ namespace: 'Default', name: 'KEY', value, secret: false }], [leaky]);
  const text = JSON.stringify((await readLink(await hashOfTool({ tool: redactor.tool(leaky) }))).value);
  expect(text).not.toMatch(/sk-live|only-a-default/);
  expect(text.match(/\[secret KEY\]/g)).toHaveLength(2);
  expect(text).toContain('return process.env.KEY');
});
