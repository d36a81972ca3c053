// What the person can change about packages.
import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex } from '@noble/hashes/utils.js';
import { withoutUndefined } from '../../schema/json.ts';
import { MAX_DOWNLOAD_BYTES, tooLarge } from './fetcher.ts';
import { PackageError } from './package-error.ts';
import { forgetProvided } from './provide.ts';
import { readWheel, type Wheel } from './python/wheel.ts';
import { checkedUrl, readAddresses, type Addresses } from './registries.ts';
import { openStore, type PackageStore, type Tarball } from './store.ts';

export interface Holdings {
  addresses: Addresses;
  added: Wheel[];
  downloaded: Wheel[];
  tarballs: Tarball[];
}

export async function readHoldings(): Promise<Holdings> {
  const store = await openStore();
  const byName = <Item extends Tarball>(items: Item[] = []): Item[] =>
    items.sort((a, b) => a.name.localeCompare(b.name));
  return {
    addresses: await readAddresses(store),
    added: (await store?.getAll('added')) ?? [],
    downloaded: byName(await store?.getAll('downloaded')),
    tarballs: byName(await store?.getAll('tarballs')),
  };
}

/** All or none. Empty text brings back the default. Gives the URLs as they are kept. */
export async function setAddresses(texts: Partial<Addresses>): Promise<Partial<Addresses>> {
  const urls = Object.entries(withoutUndefined(texts)).map(
    ([source, text]) => [source, text && checkedUrl(text)] as const,
  );
  await change((store) =>
    Promise.all(
      urls.map(([source, url]) =>
        url ? store.put('settings', url, source) : store.delete('settings', source),
      ),
    ),
  );
  return Object.fromEntries(urls);
}

/** It takes the place of an added wheel of the same project. */
export async function addWheel(file: File): Promise<void> {
  if (file.size > MAX_DOWNLOAD_BYTES) throw tooLarge(file.name);
  // A copy, since the file may change or go.
  const bytes = new Uint8Array(await file.arrayBuffer());
  const wheel = await readWheel(new Blob([bytes]), bytesToHex(sha256(bytes)), file.name);
  await change((store) => store.put('added', wheel, wheel.name));
}

export function removeWheel(name: string): Promise<void> {
  return change((store) => store.delete('added', name));
}

export function removeDownloads(): Promise<void> {
  const tables = ['downloaded', 'tarballs', 'bundles', 'listings'] as const;
  return change((store) => Promise.all(tables.map((table) => store.clear(table))));
}

async function change(write: (store: PackageStore) => Promise<unknown>): Promise<void> {
  const store = await openStore();
  if (!store) throw new PackageError("The browser's storage is blocked, so this cannot be kept.");
  await write(store);
  forgetProvided();
}
