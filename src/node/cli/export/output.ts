// Puts an export on the disk, whole or not at all.
import { unzipSync } from 'fflate';
import {
  existsSync,
  mkdirSync,
  readdirSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import { isNeverRead } from '../../../formats/project/out-of-reach.ts';

const ARCHIVE = /\.(zip|mcpb)$/i;

/** Throws if no format may be written there. */
export function checkOutput(out: string, projectFolder: string): void {
  const path = relative(realPathOf(projectFolder), realPathOf(out)).replaceAll(sep, '/');
  const isInside = !isAbsolute(path) && path.split('/')[0] !== '..';
  if (isInside && !isNeverRead(`${dirname(path)}/`))
    throw new Error(
      `${out} is in the project folder, and would be read as a part of it. Name a path outside it, or in a folder whose name starts with a dot, such as .build/server.`,
    );
  refuseFilledFolder(out);
}

/** Gives what it wrote, in words. */
export function writeOutput(out: string, bytes: Uint8Array, isZip: boolean): string {
  if (isZip && !ARCHIVE.test(out)) {
    const files = Object.entries(unzipSync(bytes));
    fillFolder(out, files);
    return `Wrote ${files.length} files to ${out}.`;
  }
  if (!isZip && ARCHIVE.test(out))
    throw new Error(`This format is not a zip, so it cannot be written to ${out}.`);
  replaceFile(out, bytes);
  return `Wrote ${out}.`;
}

/** An earlier export may have gained a .env and memory, and may hold a tool that is gone. */
function refuseFilledFolder(out: string): void {
  if (statSync(out, { throwIfNoEntry: false })?.isDirectory() && readdirSync(out).length > 0)
    throw new Error(`${out} is not empty. Name a new or empty folder.`);
}

function fillFolder(out: string, files: [path: string, bytes: Uint8Array][]): void {
  if (statSync(out, { throwIfNoEntry: false })?.isFile())
    throw new Error(`${out} is a file. Name a new or empty folder, or a file that ends in .zip.`);
  refuseFilledFolder(out);
  const created = mkdirSync(out, { recursive: true });
  try {
    for (const [path, bytes] of files) {
      mkdirSync(dirname(join(out, path)), { recursive: true });
      writeFileSync(join(out, path), bytes, { flag: 'wx' });
    }
  } catch (error) {
    const written = created ? [out] : readdirSync(out).map((name) => join(out, name));
    for (const path of written) rmSync(path, { recursive: true, force: true });
    throw error;
  }
}

function replaceFile(out: string, bytes: Uint8Array): void {
  if (out.endsWith(sep) || statSync(out, { throwIfNoEntry: false })?.isFile() === false)
    throw new Error(
      `${out} is not an ordinary file, and this export is one. Name a file, such as ${join(out, 'tools.json')}.`,
    );
  const path = realPathOf(out);
  const partial = `${path}.${process.pid}.partial`;
  mkdirSync(dirname(path), { recursive: true });
  try {
    writeFileSync(partial, bytes);
    renameSync(partial, path);
  } finally {
    rmSync(partial, { force: true });
  }
}

/** Follows links as far as the path exists. */
function realPathOf(given: string): string {
  const path = resolve(given);
  if (existsSync(path)) return realpathSync.native(path);
  return dirname(path) === path ? path : join(realPathOf(dirname(path)), basename(path));
}
