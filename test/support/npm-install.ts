import { Fetcher } from '../../src/call/packages/fetcher.ts';
import { lockOf, reachable } from '../../src/call/packages/npm/lock.ts';
import { readRanges } from '../../src/call/packages/npm/ranges.ts';
import { Registry } from '../../src/call/packages/npm/registry.ts';
import { problemWith, resolve } from '../../src/call/packages/npm/resolve.ts';
import { serveNpm } from './npm-registry.ts';

/** Resolves and downloads `lines` in Node, from a registry that has these packages. Throws the first problem. */
export async function install(packages, lines, lock = undefined) {
  const server = await serveNpm(packages);
  try {
    const fetcher = new Fetcher(undefined, {
      signal: new AbortController().signal,
      onProgress: () => undefined,
    });
    const registry = new Registry(`${server.origin}/`, fetcher);
    const roots = await resolve(readRanges(lines), registry, lock);
    const problem = [...roots.values()].map((edge) => problemWith(edge)).find(Boolean);
    if (problem) throw problem;
    const tarballs = new Map();
    for (const { key, release, hash } of reachable([...roots.values()]))
      tarballs.set(key, (await registry.tarball(release, hash)).bytes);
    return { lock: lockOf(roots, readRanges(lines)), tarballs };
  } finally {
    server.close();
  }
}
