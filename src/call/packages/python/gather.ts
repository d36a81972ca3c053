import { showingProgress } from '../../../sandbox/progress.ts';
import type { Archive } from '../../../sandbox/python/protocol.ts';
import { isCompanion, topOf } from '../../../source/python-packages.ts';
import type { Lock } from '../../../tool/types.ts';
import { notDownloaded } from '../consent.ts';
import { lockToKeep, sorted, type Gathered, type GatherOptions, type Needs } from '../gathering.ts';
import { PackageError, UnreachableError } from '../package-error.ts';
import { readAddresses } from '../registries.ts';
import { openStore } from '../store.ts';
import { WASM_PLATFORM } from './platform.ts';
import { normalName, readRequirements, type Requirement } from './requirement.ts';
import { resolve } from './resolve.ts';
import { Sources } from './sources.ts';
import { WheelFetcher } from './wheel-fetcher.ts';
import type { Wheel } from './wheel.ts';

export interface PythonPackages extends Gathered {
  archives: Archive[];
}

const MAX_WANTED = 100;

/** Fetches all that a tool needs. Throws a `PackageError` if one of its `packages` cannot be had. */
export function gather(
  { toolName, packages, imports, lock: given, isLenient }: Needs<string>,
  { mayDownload, ...options }: GatherOptions,
): Promise<PythonPackages> {
  return showingProgress(undefined, async (report) => {
    const modules = [...new Set(imports.map(topOf))];
    if (packages.length + modules.length > MAX_WANTED)
      throw new PackageError(`A tool may name and import at most ${MAX_WANTED} packages.`);
    const named = readRequirements(packages);
    const lock = given?.platform === WASM_PLATFORM ? given : undefined;
    const store = await openStore();
    const fetcher = new WheelFetcher(store, {
      ...options,
      onProgress: (name, fraction) => report({ stage: 'fetching', name, fraction }),
    });
    const sources = new Sources(
      (await store?.getAll('added')) ?? [],
      await readAddresses(store),
      fetcher,
      lock,
    );

    // These come first, since they settle which project an import means.
    const { requirements, declared, failures } = await resolveNamed(named, sources, isLenient);
    const implied = new Map<string, string>();
    for (const module of modules.filter((each) => !hasModule(declared, each))) {
      // If `acme-charts` cannot be had, a stranger's `charts` must not take its place.
      const failed = [...failures.keys()].find((name) => `-${name}-`.includes(`-${normalName(module)}-`));
      implied.set(module, failed ?? (await sources.projectFor(module)));
    }

    const held = new Set((await store?.getAll('downloaded'))?.map(({ name }) => name));
    const names = [...implied]
      .filter(
        ([module, name]) =>
          !isCompanion(module) && !held.has(name) && !sources.isVouchedFor(name) && !failures.has(name),
      )
      .map(([, name]) => name);
    report(undefined);
    const wasDeclined =
      names.length > 0 && !(await mayDownload({ toolName, registry: 'Python', names }, options.signal));

    if (wasDeclined) for (const name of names) failures.set(name, notDownloaded(name));
    const found = await addImplied(sources, requirements, declared, implied, failures);
    const missingNames = Object.keys(found.missing).flatMap((module) => implied.get(module) ?? []);
    const direct = [...requirements.map(({ name }) => name), ...implied.values()];
    return {
      archives: found.wheels.map(({ fileName, sha256, bytes, target }) => ({
        fileName,
        sha256,
        bytes,
        target,
      })),
      missing: found.missing,
      warnings: found.warnings,
      wasDeclined,
      lock: lockToKeep(lockOf(found.wheels, direct), lock, missingNames),
    };
  });
}

/** `failures` says, by name, why each of the others cannot be had. No other version takes its place. */
async function resolveNamed(
  named: Requirement[],
  sources: Sources,
  isLenient = false,
): Promise<{ requirements: Requirement[]; declared: Wheel[]; failures: Map<string, string> }> {
  const failures = new Map<string, string>();
  if (!isLenient) return { requirements: named, declared: await resolve(named, sources), failures };
  const found = { requirements: [] as Requirement[], declared: [] as Wheel[], failures };
  for (const requirement of named) {
    try {
      found.declared = await resolve([...found.requirements, requirement], sources);
      found.requirements.push(requirement);
    } catch (error) {
      if (!(error instanceof PackageError)) throw error;
      failures.set(requirement.name, error.message);
    }
  }
  return found;
}

/** `implied` has the project of each module. */
async function addImplied(
  sources: Sources,
  declared: Requirement[],
  declaredWheels: Wheel[],
  implied: Map<string, string>,
  failures: Map<string, string>,
): Promise<Pick<Gathered, 'missing' | 'warnings'> & { wheels: Wheel[] }> {
  const requirements = [...declared];
  let wheels = declaredWheels;
  const missing = new Map<string, string>();
  const warnings: string[] = [];

  for (const [module, name] of implied) {
    if (hasModule(wheels, module)) continue;
    const failure = failures.get(name);
    if (failure) {
      missing.set(module, failure);
      continue;
    }
    try {
      const requirement = { name, extras: [], specifier: '', marker: '' };
      const more = await resolve([...requirements, requirement], sources);
      if (!hasModule(more, module)) throw new PackageError(`The package ${name} does not have it.`);
      requirements.push(requirement);
      wheels = more;
    } catch (error) {
      if (!(error instanceof PackageError)) throw error;
      if (error instanceof UnreachableError) warnings.push(error.message);
      const advice =
        error instanceof UnreachableError
          ? ''
          : " If it comes from another, name that in the tool's settings.";
      missing.set(module, error.message + advice);
    }
  }
  return { wheels, missing: Object.fromEntries(missing), warnings };
}

function hasModule(wheels: Wheel[], module: string): boolean {
  return wheels.some((wheel) => wheel.modules.includes(module));
}

function lockOf(wheels: Wheel[], directNames: string[]): Lock {
  const keyOf = ({ name, version }: Wheel): string => `${name}@${version}`;
  const direct = wheels.filter(({ name }) => directNames.includes(name));
  return {
    platform: WASM_PLATFORM,
    imports: sorted(direct.map((wheel) => [wheel.name, keyOf(wheel)])),
    packages: sorted(wheels.map((wheel) => [keyOf(wheel), { hash: wheel.sha256 }])),
  };
}
