type Source = AsyncIterable<BlobPart>;

async function blob(source: Source): Promise<Blob> {
  const pieces = [];
  for await (const piece of source) pieces.push(piece);
  return new Blob(pieces);
}

const arrayBuffer = async (source: Source): Promise<ArrayBuffer> => (await blob(source)).arrayBuffer();
const text = async (source: Source): Promise<string> => (await blob(source)).text();

export const consumers = {
  arrayBuffer,
  blob,
  text,
  buffer: async (source: Source) => Buffer.from(await arrayBuffer(source)),
  json: async (source: Source) => JSON.parse(await text(source)) as unknown,
};
