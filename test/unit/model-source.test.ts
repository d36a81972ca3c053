import { expect, test } from 'vitest';
import { PRESETS } from '../../src/agent/models/browser/presets.ts';
import { openSource, sourceOfAddress, sourceOfFile } from '../../src/agent/models/browser/source.ts';

const FILE = 'https://huggingface.co/maker/model/resolve/main/small.gguf';

async function read(...pieces) {
  const bytes = pieces.map((piece) => new TextEncoder().encode(piece));
  const file = Object.assign(new File(bytes, 'small.gguf'), { stream: () => ReadableStream.from(bytes) });
  const { stream } = await openSource(sourceOfFile(file), new AbortController().signal, () => {});
  return new Response(stream).text();
}

test.each([
  FILE,
  ` ${FILE}\n`,
  'https://huggingface.co/maker/model/blob/main/small.gguf',
  'hf.co/maker/model/raw/main/small.gguf',
])('%j is the address of the file', (typed) => {
  const { name, from } = sourceOfAddress(typed);
  expect([name, from.href]).toEqual(['small', FILE]);
});

test.each([
  ['', 'starts with https://'],
  ['maker/model', 'starts with https://'],
  ['file:///models/small.gguf', 'starts with https://'],
  ['https://me:word@example.com/small.gguf', 'password'],
  ['https://huggingface.co/maker/model', 'Files and versions'],
  ['https://example.com/big-00001-of-00003.gguf', 'split model'],
])('the address %j is refused', (typed, message) => {
  expect(() => sourceOfAddress(typed)).toThrow(message);
});

test("each preset's address is taken as it is", () => {
  for (const { address } of PRESETS) expect(sourceOfAddress(address).from.href).toBe(address);
});

test('a GGUF file passes whole, however it is cut into pieces', async () => {
  const pieces = ['GG', '', 'UF', 'x'.repeat(100), 'y'];
  expect(await read(...pieces)).toBe(pieces.join(''));
});

test.each([
  ['', 'is empty'],
  ['GGUF', 'not a GGUF file'],
  ['\n<!DOCTYPE html><html><head><title>Sign in</title>', 'a web page'],
  ['version https://git-lfs.github.com/spec/v1\noid sha256:0', 'Git LFS pointer'],
])('the content %j is refused', async (content, message) => {
  await expect(read(content)).rejects.toThrow(message);
});
