import { createTarDecoder } from 'modern-tar';
import { MB } from '../../../../schema/limits.ts';
import { PACKAGE_LIMITS } from '../../../../tool/limits.ts';
import { PackageError } from '../../package-error.ts';

/** By path from the package's root. */
export type PackageFiles = Map<string, Uint8Array>;

/** No program reads these, and they are often most of a package. */
const NEVER_USED = /\.(d\.[cm]?ts|map|md|flow)$/i;
/** An empty file still takes its header, so endless empty ones reach the limit too. */
const HEADER_BYTES = 512;

/** Unpacks a tool's tarballs, which share one limit. */
export class Unpacker {
  #room: number = PACKAGE_LIMITS.unpackedBytes;
  readonly #isWanted: (path: string) => boolean;

  constructor(isWanted = (path: string) => !NEVER_USED.test(path)) {
    this.#isWanted = isWanted;
  }

  /** Links are left out, as npm leaves them out. Throws a `PackageError`. */
  async unpack(key: string, tarball: Blob): Promise<PackageFiles> {
    const files: PackageFiles = new Map();
    const entries = tarball
      .stream()
      .pipeThrough(new DecompressionStream('gzip'))
      .pipeThrough(createTarDecoder({ strict: true }))
      .getReader();
    try {
      for (let next = await entries.read(); !next.done; next = await entries.read()) {
        const { header, body } = next.value;
        this.#take(key, HEADER_BYTES + header.size);
        const path = pathIn(key, header.name);
        // Cancelling a body that has come whole would leave the next one waiting for ever.
        if (header.type !== 'file' || !this.#isWanted(path)) await body.pipeTo(new WritableStream());
        else files.set(path, new Uint8Array(await new Response(body).arrayBuffer()));
      }
      return files;
    } catch (error) {
      entries.cancel().catch(() => undefined);
      throw error instanceof PackageError ? error : new PackageError(`The tarball of ${key} is damaged.`);
    }
  }

  #take(key: string, bytes: number): void {
    this.#room -= bytes;
    if (this.#room >= 0) return;
    throw new PackageError(
      `With ${key}, the tool's packages unpack to more than the limit of ${PACKAGE_LIMITS.unpackedBytes / MB} MB.`,
    );
  }
}

/** The first folder is the package's own, whatever its name. */
function pathIn(key: string, name: string): string {
  const steps = name.split(/[/\\]/);
  if (steps.includes('..') || /^([/\\]|[a-z]:)/i.test(name))
    throw new PackageError(
      `The tarball of ${key} has a file outside its folder (${name}), and was not used.`,
    );
  return steps
    .filter((step) => step !== '' && step !== '.')
    .slice(1)
    .join('/');
}
