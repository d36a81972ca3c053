/** Hears of each piece, as unpacked. If it throws, the download ends. */
type OnPiece = (piece: Uint8Array) => void;

/** Fetches one of the site's runtime files. */
export async function download(url: string, onPiece?: OnPiece): Promise<Blob> {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url} answered with status ${response.status}.`);
  return readInPieces(response, onPiece);
}

export function readInPieces({ body }: Response, onPiece?: OnPiece): Promise<Blob> {
  const watcher = new TransformStream<Uint8Array, Uint8Array>({
    transform(piece, controller) {
      onPiece?.(piece);
      controller.enqueue(piece);
    },
  });
  return new Response(body?.pipeThrough(watcher)).blob();
}
