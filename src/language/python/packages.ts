// The modules and stubs in a tool's wheels.
import { strFromU8, unzipSync } from 'fflate';
import { MB } from '../../schema/limits.ts';
import type { Archive } from '../types.ts';
import { SITE_PACKAGES } from './pyright.ts';

export type Texts = (readonly [path: string, text: string])[];

const WANTED = /^[\w/.-]+(\.pyi?|\/py\.typed)$/;
const NEVER_IMPORTED = /(^|\/)(tests|\.\.)\//;
const MAX_FILE_BYTES = 2 * MB;

export class WheelSources {
  /** Of the latest tool's packages, by hash. */
  #unpacked = new Map<string, Texts>();

  async filesOf(packages: Archive[]): Promise<Texts> {
    const unpacked = new Map<string, Texts>();
    for (const { hash, bytes } of packages)
      unpacked.set(hash, this.#unpacked.get(hash) ?? (await unpack(bytes)));
    this.#unpacked = unpacked;
    return [...unpacked.values()].flat();
  }
}

/** It was read when it was downloaded, so it is whole and within the limits. */
async function unpack(wheel: Blob): Promise<Texts> {
  const files = unzipSync(new Uint8Array(await wheel.arrayBuffer()), {
    filter: ({ name, originalSize }) =>
      WANTED.test(name) && !NEVER_IMPORTED.test(name) && originalSize <= MAX_FILE_BYTES,
  });
  return Object.entries(files).map(([path, bytes]) => [`${SITE_PACKAGES}/${path}`, strFromU8(bytes)]);
}
