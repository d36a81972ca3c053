// Text as compressed base64url, and back.
import { base64Of, bytesOfBase64 } from '../../schema/base64.ts';

export async function pack(text: string): Promise<string> {
  const stream = new Blob([text]).stream().pipeThrough(new CompressionStream('deflate'));
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
  return base64Of(bytes).replaceAll('+', '-').replaceAll('/', '_').replace(/=+$/, '');
}

/** Gives `undefined` past `maxBytes`, and rejects if the data fails its checksum. */
export async function unpack(packed: string, maxBytes: number): Promise<string | undefined> {
  const bytes = bytesOfBase64(packed.replaceAll('-', '+').replaceAll('_', '/'));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream('deflate'));
  return (await readUpTo(stream, maxBytes))?.text();
}

/** All of a stream, or `undefined` as soon as it passes `maxBytes`. */
export async function readUpTo(
  stream: ReadableStream<Uint8Array<ArrayBuffer>>,
  maxBytes: number,
): Promise<Blob | undefined> {
  const reader = stream.getReader();
  const chunks: BlobPart[] = [];
  let size = 0;
  for (let read = await reader.read(); !read.done; read = await reader.read()) {
    size += read.value.length;
    if (size > maxBytes) return void (await reader.cancel());
    chunks.push(read.value);
  }
  return new Blob(chunks);
}
