import type { PackageBundle } from '../../../sandbox/javascript/protocol.ts';
import { showingProgress } from '../../../sandbox/progress.ts';
import { packageNameOf } from '../../../source/javascript/specifiers.ts';
import type { Import } from '../../../tool/program.ts';
import { notDownloaded } from '../consent.ts';
import { Fetcher } from '../fetcher.ts';
import { entryOf, lockToKeep, type Gathered, type GatherOptions, type Needs } from '../gathering.ts';
import { PackageError, UnreachableError } from '../package-error.ts';
import { readAddresses } from '../registries.ts';
import { openStore } from '../store.ts';
import { bundleOf } from './bundles.ts';
import { PLATFORM, lockOf, reachable } from './lock.ts';
import { readRanges } from './ranges.ts';
import { Registry } from './registry.ts';
import { problemWith, resolve, type Package } from './resolve.ts';

export interface NpmPackages extends Gathered {
  /** The imports that the bundle serves. */
  entries: Import[];
  /** `key` is the same for the same bundle. */
  bundle?: PackageBundle & { key: string };
}

const DOWNLOADS_AT_ONCE = 6;

/** Fetches and bundles all that a tool needs. Throws a `PackageError` if one of its `packages` cannot be had. */
export function gather(
  { toolName, packages, imports, lock: given, isLenient }: Needs<Import>,
  { mayDownload, ...options }: GatherOptions,
): Promise<NpmPackages> {
  return showingProgress(undefined, async (report) => {
    const declared = readRanges(packages);
    const lock = given?.platform === PLATFORM ? given : undefined;
    const store = await openStore();
    const aliasOf = ({ specifier }: Import): string => packageNameOf(specifier) ?? '';
    const isDeclared = (name: string): boolean => declared.some(({ alias }) => alias === name);
    const implied = [...new Set(imports.map(aliasOf))].filter((name) => !isDeclared(name));

    const held = new Set((await store?.getAll('tarballs'))?.map(({ name }) => name));
    const names = implied.filter((name) => !held.has(name) && !entryOf(lock?.imports, name));
    const wasDeclined =
      names.length > 0 && !(await mayDownload({ toolName, registry: 'npm', names }, options.signal));
    const problems = new Map(
      wasDeclined ? names.map((name) => [name, new PackageError(notDownloaded(name))]) : [],
    );

    let shareDone: number | undefined;
    const onProgress = (name: string, fraction?: number): void =>
      report({ stage: 'fetching', name, fraction: shareDone ?? fraction });
    const registry = new Registry(
      (await readAddresses(store)).npm,
      new Fetcher(store, { ...options, onProgress }),
    );
    const allowed = implied.filter((name) => !problems.has(name));
    const roots = await resolve(
      [...declared, ...allowed.map((name) => ({ alias: name, name, range: '*' }))],
      registry,
      lock,
    );

    const tarballs = new Map<string, Blob>();
    for (const [alias, edge] of roots) {
      const problem =
        problemWith(edge) ??
        (await download(reachable([edge]), registry, tarballs, (share) => (shareDone = share)));
      if (problem && isDeclared(alias) && !isLenient) throw problem;
      if (problem) problems.set(alias, problem);
    }
    for (const alias of problems.keys()) roots.delete(alias);

    const resolved = lockOf(roots, declared);
    const entries = imports.filter((each) => roots.has(aliasOf(each)));
    const missing = imports.flatMap((each) => {
      const problem = problems.get(aliasOf(each));
      return problem ? [[each.specifier, problem.message] as const] : [];
    });
    report({ stage: 'bundling' });
    return {
      entries,
      bundle:
        entries.length > 0
          ? await bundleOf({ lock: resolved, entries, tarballs }, options.signal)
          : undefined,
      missing: Object.fromEntries(missing),
      warnings: [...problems.values()].flatMap((each) =>
        each instanceof UnreachableError ? each.message : [],
      ),
      wasDeclined,
      lock: lockToKeep(resolved, lock, [...problems.keys()]),
    };
  });
}

/** Adds to `tarballs`, and gives the first failure. What has come by then stays stored for the next try. */
async function download(
  packages: Package[],
  registry: Registry,
  tarballs: Map<string, Blob>,
  onProgress: (shareDone: number | undefined) => void,
): Promise<PackageError | undefined> {
  const waiting = packages.filter(({ key }) => !tarballs.has(key));
  const total = waiting.length;
  let problem: PackageError | undefined;
  async function work(): Promise<void> {
    for (let next = waiting.shift(); next && !problem; next = waiting.shift()) {
      // One package alone shows its own bytes.
      onProgress(total > 1 ? (total - waiting.length - 1) / total : undefined);
      try {
        tarballs.set(next.key, (await registry.tarball(next.release, next.hash)).bytes);
      } catch (error) {
        if (!(error instanceof PackageError)) throw error;
        problem ??= error;
      }
    }
  }
  await Promise.all(Array.from({ length: DOWNLOADS_AT_ONCE }, work));
  return problem;
}
