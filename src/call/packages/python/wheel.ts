import { valid } from '@renovatebot/pep440';
import { strFromU8, unzipSync } from 'fflate';
import type { Archive } from '../../../sandbox/python/protocol.ts';
import { MB } from '../../../schema/limits.ts';
import { PackageError } from '../package-error.ts';
import { PYTHON_VERSION, WASM_PLATFORM, isCompatible } from './platform.ts';
import { normalName } from './requirement.ts';

export interface Wheel extends Archive {
  name: string;
  version: string;
  /** Its requirements, as its metadata has them. */
  requires: string[];
  /** The top-level modules in it. */
  modules: string[];
}

const MAX_UNPACKED_BYTES = 600 * MB;
const MAX_METADATA_BYTES = 4 * MB;

const METADATA_FILE = /^[^/]+\.dist-info\/(METADATA|WHEEL)$/;
const MODULE_FILE = /^(\w+)(?:\/.*|\..*)?\.(?:py|so)$/;

/** Goes by what is inside, since a browser may save a file under another name. `shownName` is for messages. */
export async function readWheel(bytes: Blob, sha256: string, shownName: string): Promise<Wheel> {
  const { paths, metadata } = listArchive(new Uint8Array(await bytes.arrayBuffer()), shownName);
  const [path = '', core = ''] = metadata.find(([name]) => name.endsWith('METADATA')) ?? [];
  const [, wheel = ''] = metadata.find(([name]) => name.endsWith('WHEEL')) ?? [];
  const [[name], [version], tags] = [fields(core, 'Name'), fields(core, 'Version'), fields(wheel, 'Tag')];
  if (!name || !version || !valid(version) || tags.length === 0) throw notAWheel(shownName);

  const tag = tags.find(isCompatible);
  if (!tag) {
    const needed = `py3-none-any, or ${WASM_PLATFORM} for Python ${PYTHON_VERSION}`;
    throw new PackageError(`${shownName} is built for ${tags[0] ?? ''}. A browser needs ${needed}.`);
  }
  return {
    bytes,
    sha256,
    target: 'site',
    fileName: `${path.replace(/\.dist-info.*/, '')}-${tag}.whl`,
    name: normalName(name),
    version,
    requires: fields(core, 'Requires-Dist'),
    modules: [...new Set(paths.flatMap((file) => MODULE_FILE.exec(file)?.[1] ?? []))],
  };
}

function listArchive(
  bytes: Uint8Array,
  shownName: string,
): { paths: string[]; metadata: [string, string][] } {
  const paths: string[] = [];
  let unpackedBytes = 0;
  let files;
  try {
    files = unzipSync(bytes, {
      filter({ name, originalSize }) {
        paths.push(name);
        unpackedBytes += originalSize;
        return (
          METADATA_FILE.test(name) &&
          originalSize <= MAX_METADATA_BYTES &&
          unpackedBytes <= MAX_UNPACKED_BYTES
        );
      },
    });
  } catch {
    throw notAWheel(shownName);
  }
  if (unpackedBytes > MAX_UNPACKED_BYTES)
    throw new PackageError(`${shownName} unpacks to more than the limit of ${MAX_UNPACKED_BYTES / MB} MB.`);
  return { paths, metadata: Object.entries(files).map(([name, content]) => [name, strFromU8(content)]) };
}

/** The values of one field, from the headers that come before the description. */
function fields(text: string, name: string): string[] {
  const [headers = ''] = text.split(/\r?\n\r?\n/, 1);
  return [...headers.matchAll(new RegExp(`^${name}:(.*)`, 'gim'))].map(([, value = '']) => value.trim());
}

function notAWheel(shownName: string): PackageError {
  return new PackageError(
    `${shownName} is not a Python wheel, or is damaged. A wheel is a .whl file, as pip downloads it.`,
  );
}
