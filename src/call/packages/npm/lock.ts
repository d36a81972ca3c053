import type { Lock } from '../../../tool/types.ts';
import { sorted } from '../gathering.ts';
import { PackageError } from '../package-error.ts';
import type { Dependency } from './ranges.ts';
import { isTag } from './registry.ts';
import { usable, type Edge, type Package } from './resolve.ts';

export const PLATFORM = 'npm';

/** These packages, and all that they depend on. */
export function reachable(edges: Edge[]): Package[] {
  const found = new Set(edges.flatMap(({ target }) => (target instanceof PackageError ? [] : target)));
  // A set's iterator also visits what is added on the way.
  for (const { dependencies } of found) for (const next of usable(dependencies).values()) found.add(next);
  return [...found];
}

export function lockOf(roots: Map<string, Edge>, declared: Dependency[]): Lock {
  const keysOf = (edges: Map<string, Edge>): Record<string, string> =>
    sorted(Array.from(usable(edges), ([alias, { key }]) => [alias, key] as const));
  const packages = reachable([...roots.values()]).map(({ key, hash, dependencies: edges }) => {
    const dependencies = keysOf(edges);
    return [key, { hash, ...(Object.keys(dependencies).length > 0 && { dependencies }) }] as const;
  });
  const tags = declared.flatMap(({ alias, range }) => (isTag(range) ? [[alias, range] as const] : []));
  return {
    platform: PLATFORM,
    imports: keysOf(roots),
    ...(tags.length > 0 && { tags: sorted(tags) }),
    packages: sorted(packages),
  };
}
