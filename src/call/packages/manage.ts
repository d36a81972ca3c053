// What the person can change about packages.
import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex } from '@noble/hashes/utils.js';
import { PackageError } from './package-error.ts';
import { forgetProvided } from './provide.ts';
import { checkedUrl, readAddresses, type Addresses } from './sources.ts';
import { openStore, type PackageStore } from './store.ts';
import { MAX_WHEEL_BYTES, readWheel, tooLarge, type Wheel } from './wheel.ts';

export interface Holdings {
  addresses: Addresses;
  added: Wheel[];
  downloaded: Wheel[];
}

export async function readHoldings(): Promise<Holdings> {
  const store = await openStore();
  const downloaded = (await store?.getAll('downloaded')) ?? [];
  return {
    addresses: await readAddresses(store),
    added: (await store?.getAll('added')) ?? [],
    downloaded: downloaded.sort((a, b) => a.name.localeCompare(b.name)),
  };
}

/** Gives the URL as it is kept. Empty text brings back the default. */
export async function setAddress(source: keyof Addresses, text: string): Promise<string> {
  const url = text && checkedUrl(text);
  await change((store) => (url ? store.put('settings', url, source) : store.delete('settings', source)));
  return url;
}

/** It takes the place of an added wheel of the same project. */
export async function addWheel(file: File): Promise<void> {
  if (file.size > MAX_WHEEL_BYTES) throw tooLarge(file.name);
  // A copy, since the file may change or go.
  const bytes = new Uint8Array(await file.arrayBuffer());
  const wheel = await readWheel(new Blob([bytes]), bytesToHex(sha256(bytes)), file.name);
  await change((store) => store.put('added', wheel, wheel.name));
}

export function removeWheel(name: string): Promise<void> {
  return change((store) => store.delete('added', name));
}

export function removeDownloads(): Promise<void> {
  return change((store) => Promise.all([store.clear('downloaded'), store.clear('listings')]));
}

async function change(write: (store: PackageStore) => Promise<unknown>): Promise<void> {
  const store = await openStore();
  if (!store) throw new PackageError("The browser's storage is blocked, so this cannot be kept.");
  await write(store);
  forgetProvided();
}
