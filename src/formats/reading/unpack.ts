import { Unzip, UnzipInflate, unzipSync, type UnzipFileInfo } from 'fflate';
import { MB } from '../../schema/limits.ts';
import { failure, type Result } from '../../schema/types.ts';
import { FILE_LIMITS, MAX_FILE_BYTES, MAX_TOOLS_IN_FILE } from '../../tool/limits.ts';
import { MANIFEST } from '../project/layout.ts';
import { NEVER_READ, OF_OTHER_PROGRAMS } from '../project/left-out.ts';
import { pacer } from './pace.ts';

export interface Unpacked {
  /** Each is named by its path in the zip. */
  files: File[];
  /** The paths of the files that are never read. */
  skipped: string[];
  /** Set if it is a project's folder. `files` are then all of that, by path from its root. */
  isProject?: boolean;
}

/** Deflate grows by a factor of 1,000 at most, so a zip that lies about its sizes is caught within 16 MB. */
const STEP_BYTES = 16 * 1024;

export async function unpack(zip: Blob, signal?: AbortSignal): Promise<Result<Unpacked, string>> {
  const tooLarge = (bytes: number): Result<never, string> =>
    failure(
      `Unpacked, the zip has at least ${(bytes / MB).toFixed(1)} MB; the limit is ${MAX_FILE_BYTES / MB} MB.`,
    );
  if (zip.size > MAX_FILE_BYTES) return tooLarge(zip.size);
  try {
    const bytes = new Uint8Array(await zip.arrayBuffer());
    const entries = listing(bytes).filter(
      ({ name }) => !pathOf(name).endsWith('/') && !OF_OTHER_PROGRAMS.test(pathOf(name)),
    );
    const size = entries.reduce((sum, { originalSize }) => sum + originalSize, 0);
    if (size > MAX_FILE_BYTES) return tooLarge(size);

    const paths = entries.map(({ name }) => pathOf(name));
    const root = projectRootAmong(paths);
    const isWanted = chooser(paths, root);
    const wanted = entries.filter(({ name }) => isWanted(pathOf(name)));
    const most = root === undefined ? MAX_TOOLS_IN_FILE : 2 * MAX_TOOLS_IN_FILE + FILE_LIMITS.count;
    if (wanted.length > most) {
      const [count, limit] = [wanted.length, most].map((each) => each.toLocaleString('en-US'));
      return failure(`The zip holds ${count} files; the limit is ${limit}.`);
    }
    const empty = wanted.flatMap(({ name, originalSize }) =>
      originalSize === 0 ? new File([], pathOf(name)) : [],
    );
    const full = await inflated(
      bytes,
      wanted.filter(({ originalSize }) => originalSize > 0),
      signal,
    );
    const files = [...full, ...empty].map((file) =>
      root ? new File([file], file.name.slice(root.length)) : file,
    );
    const skipped = paths.filter((path) => !isWanted(path));
    return { ok: true, value: { files, skipped, isProject: root !== undefined } };
  } catch {
    signal?.throwIfAborted();
    return failure(
      'The zip cannot be unpacked: it is damaged, cut off or has a password. Unpack it and choose its files.',
    );
  }
}

/** A folder that is zipped whole, as GitHub does it, has its name before every path. */
function projectRootAmong(paths: string[]): string | undefined {
  const manifest = paths.includes(MANIFEST)
    ? MANIFEST
    : paths.find((path) => path === `${path.split('/')[0]}/${MANIFEST}`);
  return manifest?.slice(0, -MANIFEST.length);
}

/** Reads only the directory at the zip's end. */
function listing(bytes: Uint8Array): UnzipFileInfo[] {
  const entries: UnzipFileInfo[] = [];
  unzipSync(bytes, {
    filter(entry) {
      // A forged count would have it read on past the end, for minutes.
      if (!entry.name) throw new RangeError('The directory is damaged.');
      entries.push(entry);
      return false;
    },
  });
  return entries;
}

/** Older zips from Windows have backslashes. */
function pathOf(name: string): string {
  return name.replaceAll('\\', '/');
}

/** In an exported server the tool files are the tools, and all other code is what runs them. */
function chooser(paths: string[], root: string | undefined): (path: string) => boolean {
  const isToolFile = (path: string): boolean => path.endsWith('.tool.json');
  const isServer = paths.some(isToolFile) && paths.some((path) => /(^|\/)\.env\.example$/.test(path));
  if (root === undefined && isServer) return isToolFile;
  return (path) => path.startsWith(root ?? '') && !NEVER_READ.test(path);
}

/** As a stream, so that no entry grows past the size that the directory gave for it. */
async function inflated(bytes: Uint8Array, wanted: UnzipFileInfo[], signal?: AbortSignal): Promise<File[]> {
  const sizes = new Map(wanted.map(({ name, originalSize }) => [name, originalSize]));
  const files: File[] = [];
  const stream = new Unzip((entry) => {
    let left = sizes.get(entry.name) ?? 0;
    if (!sizes.delete(entry.name)) return;
    const chunks: Uint8Array<ArrayBuffer>[] = [];
    entry.ondata = (error, chunk, isLast) => {
      if (error) throw error;
      left -= chunk.length;
      if (left < 0 || (isLast && left > 0)) throw new RangeError('An entry has another size than it claims.');
      chunks.push(chunk);
      if (isLast) files.push(new File(chunks, pathOf(entry.name)));
    };
    entry.start();
  });
  stream.register(UnzipInflate);
  const pause = pacer(signal);
  for (let at = 0; at < bytes.length; at += STEP_BYTES) {
    stream.push(bytes.subarray(at, at + STEP_BYTES), at + STEP_BYTES >= bytes.length);
    await pause();
  }
  if (files.length < wanted.length) throw new RangeError('An entry is missing.');
  return files;
}
