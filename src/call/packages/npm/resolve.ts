// Chooses a version for each dependency. As in Node, two packages may each have their own version of a third.
import { MB } from '../../../schema/limits.ts';
import { isInSandbox } from '../../../source/javascript/specifiers.ts';
import { PACKAGE_LIMITS } from '../../../tool/limits.ts';
import type { Lock } from '../../../tool/types.ts';
import { entryOf, partsOfKey } from '../gathering.ts';
import { PackageError, UnreachableError } from '../package-error.ts';
import { dependencyOf, type Dependency } from './ranges.ts';
import { isTag, meets, type Registry, type Release } from './registry.ts';

export interface Package {
  /** `name@version` */
  key: string;
  release: Release;
  hash: string;
  /** By the name under which it imports each. */
  dependencies: Map<string, Edge>;
}

export interface Edge {
  target: Package | PackageError;
  isOptional: boolean;
}

interface Need extends Dependency {
  /** Where the edge goes. */
  edges: Map<string, Edge>;
  lockedKey: string | undefined;
  isOptional: boolean;
}

/** These are built on sockets, and the sandbox's own serve in their place. */
const ALWAYS_OF_SANDBOX = ['axios', 'node-fetch'];

/** A dependency that cannot be had is an edge to its error, so that one import's failure spares the others. */
export async function resolve(
  roots: Dependency[],
  registry: Pick<Registry, 'release'>,
  lock: Lock | undefined,
): Promise<Map<string, Edge>> {
  const rootEdges = new Map<string, Edge>();
  const chosen = new Map<string, Package>();
  const optionalPeers: Need[] = [];

  /** The tool's own choice comes first, so that a plugin and the tool share their peer. */
  const reusable = ({ name, range }: Dependency): Package | undefined =>
    [...chosen.values()].find(({ release }) => release.name === name && meets(release.version, range));

  async function releaseFor(need: Need): Promise<Release | PackageError> {
    const locked = partsOfKey(need.lockedKey ?? '');
    const isLocked = locked.name === need.name && meets(locked.version, need.range);
    try {
      if (isLocked) return await registry.release({ name: need.name, range: locked.version });
      return reusable(need)?.release ?? (await registry.release(need));
    } catch (error) {
      if (error instanceof PackageError) return error;
      throw error;
    }
  }

  function needsOf({ key, release, dependencies: edges }: Package): Need[] {
    const { dependencies, optionalDependencies = {}, peerDependencies, bundleDependencies = [] } = release;
    const own = { ...dependencies, ...optionalDependencies };
    return Object.entries({ ...peerDependencies, ...own }).flatMap(([alias, wanted]) => {
      const isPeer = !Object.hasOwn(own, alias);
      const isLeftToSandbox =
        !rootEdges.has(alias) && (isPeer ? isInSandbox(alias) : ALWAYS_OF_SANDBOX.includes(alias));
      if (isLeftToSandbox || bundleDependencies.includes(alias)) return [];
      const isOptionalPeer = isPeer && entryOf(release.peerDependenciesMeta, alias)?.optional === true;
      const isOptional = isOptionalPeer || Object.hasOwn(optionalDependencies, alias);
      const dependency = dependencyOf(alias, wanted);
      if (!dependency) {
        const target = new PackageError(`${alias} is "${wanted}", which is not in a registry.`);
        edges.set(alias, { target, isOptional });
        return [];
      }
      // A peer follows the tool's version, whatever it was when the lock was written.
      const ofTool = isPeer ? rootEdges.get(alias)?.target : undefined;
      const followsTool = ofTool && 'release' in ofTool && meets(ofTool.release.version, dependency.range);
      const lockedKey = followsTool ? undefined : entryOf(entryOf(lock?.packages, key)?.dependencies, alias);
      const need = { ...dependency, edges, lockedKey, isOptional };
      if (isOptionalPeer) optionalPeers.push(need);
      return isOptionalPeer ? [] : need;
    });
  }

  let level = roots.map((root): Need => ({
    ...root,
    edges: rootEdges,
    // Any version meets a tag, so the lock says which tag its version was taken for.
    lockedKey:
      !isTag(root.range) || entryOf(lock?.tags, root.alias) === root.range
        ? entryOf(lock?.imports, root.alias)
        : undefined,
    isOptional: false,
  }));
  while (level.length > 0) {
    if (level.length > PACKAGE_LIMITS.count ** 2) throw tooMany();
    // Fetched side by side and taken in order, so that the result does not depend on which answer comes first.
    const releases = await Promise.all(level.map(releaseFor));
    const added: Package[] = [];
    for (const [index, { edges, alias, isOptional }] of level.entries()) {
      const release = releases[index] as Release | PackageError;
      if (release instanceof PackageError) edges.set(alias, { target: release, isOptional });
      // One that is built for a platform holds native code.
      else if (!isOptional || !(release.os ?? release.cpu)) {
        const key = `${release.name}@${release.version}`;
        const hash = entryOf(lock?.packages, key)?.hash ?? release.hash;
        const target = chosen.get(key) ?? { key, release, hash, dependencies: new Map() };
        if (!chosen.has(key)) added.push(target);
        chosen.set(key, target);
        edges.set(alias, { target, isOptional });
      }
    }
    checkLimits([...chosen.values()]);
    level = added.flatMap(needsOf);
  }

  for (const need of optionalPeers) {
    const target = reusable(need);
    if (target) need.edges.set(need.alias, { target, isOptional: true });
  }
  return rootEdges;
}

/** Why this edge cannot be used: its package, or one that it cannot do without, is not to be had. */
export function problemWith({ target }: Edge, seen = new Set<Package>()): PackageError | undefined {
  if (target instanceof PackageError) return target;
  if (seen.has(target)) return undefined;
  seen.add(target);
  for (const edge of target.dependencies.values()) {
    // An optional one that is only out of reach would make the result depend on the connection.
    const problem = problemWith(edge, edge.isOptional ? new Set(seen) : seen);
    if (!problem || (edge.isOptional && !(problem instanceof UnreachableError))) continue;
    const Kind = problem instanceof UnreachableError ? UnreachableError : PackageError;
    return edge.target === problem
      ? new Kind(`${target.key} needs another package. ${problem.message}`)
      : problem;
  }
  return undefined;
}

/** The packages that these edges lead to, each with those of its dependencies that can be had. */
export function usable(edges: Map<string, Edge>): Map<string, Package> {
  const entries = [...edges].flatMap(([alias, edge]) =>
    edge.target instanceof PackageError || (edge.isOptional && problemWith(edge))
      ? []
      : [[alias, edge.target] as const],
  );
  return new Map(entries);
}

function checkLimits(packages: Package[]): void {
  if (packages.length > PACKAGE_LIMITS.count) throw tooMany();
  const bytes = packages.reduce((sum, { release }) => sum + (release.dist.unpackedSize ?? 0), 0);
  if (bytes > PACKAGE_LIMITS.unpackedBytes)
    throw new PackageError(
      `The tool's packages unpack to at least ${Math.round(bytes / MB)} MB, and the limit is ${PACKAGE_LIMITS.unpackedBytes / MB} MB.`,
    );
}

function tooMany(): PackageError {
  return new PackageError(`The tool needs more than the limit of ${PACKAGE_LIMITS.count} npm packages.`);
}
