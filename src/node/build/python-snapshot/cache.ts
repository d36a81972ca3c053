// Keeps the snapshot between builds, for as long as none of its sources changes.
import { createHash, randomUUID } from 'node:crypto';
import { mkdir, readFile, rename, writeFile } from 'node:fs/promises';
import { dirname, relative, resolve } from 'node:path';
import type { Snapshot } from './make.ts';

interface Kept {
  /** Relative to the cache's folder, so that a copied checkout looks at its own files. */
  paths: string[];
  hash: string;
  base64: string;
}

export async function cachedSnapshot(file: string, make: () => Promise<Snapshot>): Promise<Snapshot> {
  const kept = await read(file).catch(() => undefined);
  if (kept) return kept;
  const snapshot = await make();
  await write(file, snapshot);
  return snapshot;
}

async function read(file: string): Promise<Snapshot | undefined> {
  const { paths, hash, base64 } = JSON.parse(await readFile(file, 'utf8')) as Kept;
  const snapshot = {
    gzipped: Buffer.from(base64, 'base64'),
    sources: paths.map((path) => resolve(dirname(file), path)),
  };
  return hash === (await hashOf(snapshot)) ? snapshot : undefined;
}

async function write(file: string, snapshot: Snapshot): Promise<void> {
  const kept: Kept = {
    paths: snapshot.sources.map((source) => relative(dirname(file), source)),
    hash: await hashOf(snapshot),
    base64: snapshot.gzipped.toString('base64'),
  };
  await mkdir(dirname(file), { recursive: true });
  // A build and a dev server may write at once.
  const draft = `${file}.${randomUUID()}`;
  await writeFile(draft, JSON.stringify(kept));
  await rename(draft, file);
}

async function hashOf({ gzipped, sources }: Snapshot): Promise<string> {
  const hash = createHash('sha256').update(gzipped);
  for (const content of await Promise.all(sources.map((source) => readFile(source)))) hash.update(content);
  return hash.digest('hex');
}
