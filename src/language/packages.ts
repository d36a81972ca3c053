// The packages whose types a service is given. Only what a run has downloaded is used, so typing downloads no code.
import { Fetcher } from '../call/packages/fetcher.ts';
import { entryOf, partsOfKey } from '../call/packages/gathering.ts';
import { readAddresses } from '../call/packages/registries.ts';
import { openStore } from '../call/packages/store.ts';
import type { Lock } from '../tool/types.ts';
import type { Archive } from './types.ts';

/** A service's question about an npm package that has no types of its own. */
export interface TypesWanted {
  name: string;
  version: string;
}

const TYPES_TIMEOUT_MS = 8000;

const wholeLocks = new WeakMap<Lock, Archive[]>();

/** Those that the tool imports come first, each under the name by which it is imported. */
export async function lockedPackages(lock: Lock | undefined): Promise<Archive[]> {
  if (!lock) return [];
  const known = wholeLocks.get(lock);
  if (known) return known;

  const store = await openStore();
  const added = (await store?.getAll('added')) ?? [];
  const direct = Object.entries(lock.imports);
  const indirect = Object.keys(lock.packages)
    .filter((key) => !direct.some(([, each]) => each === key))
    .map((key) => [partsOfKey(key).name, key] as const);
  const found = await Promise.all(
    [...direct, ...indirect].map(async ([name, key]) => {
      const { hash = '' } = entryOf(lock.packages, key) ?? {};
      const held =
        added.find(({ sha256 }) => sha256 === hash) ??
        (await store?.get(lock.platform === 'npm' ? 'tarballs' : 'downloaded', hash));
      return held && { name, hash, bytes: held.bytes };
    }),
  );
  const archives = found.filter((archive) => archive !== undefined);
  if (archives.length === found.length) wholeLocks.set(lock, archives);
  return archives;
}

/** Its declarations from DefinitelyTyped, with those that they depend on. Nothing if they cannot be had. */
export async function definitelyTyped({ name, version }: TypesWanted): Promise<Archive[]> {
  const [{ Registry }, { resolve }, { reachable }] = await Promise.all([
    import('../call/packages/npm/registry.ts'),
    import('../call/packages/npm/resolve.ts'),
    import('../call/packages/npm/lock.ts'),
  ]);
  const store = await openStore();
  const fetcher = new Fetcher(store, {
    signal: AbortSignal.timeout(TYPES_TIMEOUT_MS),
    onProgress: () => undefined,
  });
  const registry = new Registry((await readAddresses(store)).npm, fetcher);
  const types = `@types/${name.replace(/^@(.*)\//, '$1__')}`;
  // Their major version is that of the package.
  const range = String(parseInt(version));
  try {
    const roots = await resolve([{ alias: types, name: types, range }], registry, undefined);
    const wanted = reachable([...roots.values()]).filter(({ key }) => /^@types\/(?!node@)/.test(key));
    return await Promise.all(
      wanted.map(async ({ release, hash }) => ({ ...(await registry.tarball(release, hash)), hash })),
    );
  } catch {
    return [];
  }
}
