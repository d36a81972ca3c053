/** How Pyodide begins a snapshot. */
const MAGIC = '\0snp';

/** The site has it gzipped, and the service worker keeps it unpacked. Gzip's checksum finds a damaged download. */
export async function unpackSnapshot(file: Blob): Promise<Blob> {
  if ((await file.slice(0, MAGIC.length).text()) === MAGIC) return file;
  try {
    return await new Response(file.stream().pipeThrough(new DecompressionStream('gzip'))).blob();
  } catch (error) {
    throw new Error('its file came damaged', { cause: error });
  }
}
