import { showingProgress } from '../../../sandbox/progress.ts';
import type { Archive } from '../../../sandbox/python/protocol.ts';
import type { Lock } from '../../../tool/types.ts';
import { notDownloaded } from '../consent.ts';
import { lockToKeep, sorted, type Gathered, type GatherOptions, type Needs } from '../gathering.ts';
import { PackageError, UnreachableError } from '../package-error.ts';
import { readAddresses } from '../registries.ts';
import { openStore } from '../store.ts';
import { WASM_PLATFORM } from './platform.ts';
import { readRequirements, type Requirement } from './requirement.ts';
import { resolve } from './resolve.ts';
import { Sources } from './sources.ts';
import { isCompanion, topOf } from './wanted.ts';
import { WheelFetcher } from './wheel-fetcher.ts';
import type { Wheel } from './wheel.ts';

export interface PythonPackages extends Gathered {
  archives: Archive[];
}

const MAX_WANTED = 100;

/** Fetches all that a tool needs. Throws a `PackageError` if one of its `packages` cannot be had. */
export function gather(
  { toolName, packages, imports, lock: given }: Needs<string>,
  { mayDownload, ...options }: GatherOptions,
): Promise<PythonPackages> {
  return showingProgress(undefined, async (report) => {
    const modules = [...new Set(imports.map(topOf))];
    if (packages.length + modules.length > MAX_WANTED)
      throw new PackageError(`A tool may name and import at most ${MAX_WANTED} packages.`);
    const requirements = readRequirements(packages);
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
    const declared = await resolve(requirements, sources);
    const implied = new Map<string, string>();
    for (const module of modules)
      if (!hasModule(declared, module)) implied.set(module, await sources.projectFor(module));

    const held = new Set((await store?.getAll('downloaded'))?.map(({ name }) => name));
    const names = [...implied]
      .filter(([module, name]) => !isCompanion(module) && !held.has(name) && !sources.isVouchedFor(name))
      .map(([, name]) => name);
    report(undefined);
    const wasDeclined =
      names.length > 0 && !(await mayDownload({ toolName, registry: 'Python', names }, options.signal));

    const found = await addImplied(sources, requirements, declared, implied, wasDeclined ? names : []);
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

/** `implied` has the project of each module. */
async function addImplied(
  sources: Sources,
  declared: Requirement[],
  declaredWheels: Wheel[],
  implied: Map<string, string>,
  declined: string[],
): Promise<Pick<Gathered, 'missing' | 'warnings'> & { wheels: Wheel[] }> {
  const requirements = [...declared];
  let wheels = declaredWheels;
  const missing = new Map<string, string>();
  const warnings: string[] = [];

  for (const [module, name] of implied) {
    if (hasModule(wheels, module)) continue;
    if (declined.includes(name)) {
      missing.set(module, notDownloaded(name));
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
