// Models' files, kept between visits in the origin's private file system, under the models' names.

async function folder(): Promise<FileSystemDirectoryHandle> {
  const root = await navigator.storage.getDirectory();
  const site = encodeURIComponent(new URL('.', location.href).pathname);
  return root.getDirectoryHandle(`toolwright-models-${site}`, { create: true });
}

const fileNameOf = (name: string): string => `${encodeURIComponent(name)}.gguf`;

export async function keptFile(name: string): Promise<File | undefined> {
  try {
    const file = await (await (await folder()).getFileHandle(fileNameOf(name))).getFile();
    // A tab that closes during a download leaves an empty file.
    return file.size > 0 ? file : undefined;
  } catch {
    return undefined;
  }
}

/** Keeps all of the content or none. It goes straight to the disk. */
export async function keepFile(
  name: string,
  content: ReadableStream<Uint8Array>,
  signal: AbortSignal,
): Promise<void> {
  const handle = await (await folder()).getFileHandle(fileNameOf(name), { create: true });
  await content.pipeTo(await handle.createWritable(), { signal });
}

export async function removeFile(name: string): Promise<void> {
  await (await folder()).removeEntry(fileNameOf(name)).catch((error: unknown) => {
    if (!(error instanceof DOMException && error.name === 'NotFoundError')) throw error;
  });
}
