import { showingProgress } from '../../sandbox/python/progress.ts';
import type { Archive } from '../../sandbox/python/protocol.ts';
import { Fetcher } from './fetcher.ts';
import { PackageError, UnreachableError } from './package-error.ts';
import { readRequirements, type Requirement } from './requirement.ts';
import { resolve } from './resolve.ts';
import { Sources, readAddresses } from './sources.ts';
import { openStore } from './store.ts';
import { topOf } from './wanted.ts';

export interface Gathered {
  archives: Archive[];
  /** Why a module could not be had, by its name. The code may do without it, so that alone fails no run. */
  missing: Record<string, string>;
  /** Those of the reasons that may pass, and so are told even if the code does without. */
  warnings: string[];
}

const MAX_WANTED = 100;

/** Fetches all that a tool needs. Throws a `PackageError` if one of its `packages` cannot be had. */
export function gather(packages: string[], modules: string[], signal: AbortSignal): Promise<Gathered> {
  return showingProgress(undefined, async (report) => {
    const tops = [...new Set(modules.map(topOf))];
    if (packages.length + tops.length > MAX_WANTED)
      throw new PackageError(`A tool may name and import at most ${MAX_WANTED} packages.`);
    const requirements = readRequirements(packages);
    const store = await openStore();
    const fetcher = new Fetcher(store, signal, (name, fraction) =>
      report({ stage: 'fetching', name, fraction }),
    );
    const sources = new Sources((await store?.getAll('added')) ?? [], await readAddresses(store), fetcher);
    return gatherFrom(sources, requirements, tops);
  });
}

async function gatherFrom(
  sources: Sources,
  requirements: Requirement[],
  modules: string[],
): Promise<Gathered> {
  // These come first, since they settle which project an import means.
  let wheels = await resolve(requirements, sources);
  const missing = new Map<string, string>();
  const warnings: string[] = [];

  for (const module of modules) {
    if (wheels.some((wheel) => wheel.modules.includes(module))) continue;
    try {
      const implied = { name: await sources.projectFor(module), extras: [], specifier: '', marker: '' };
      const more = await resolve([...requirements, implied], sources);
      if (!more.some((wheel) => wheel.modules.includes(module)))
        throw new PackageError(`The package ${implied.name} does not have it.`);
      requirements.push(implied);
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
  const archives = wheels.map(({ fileName, sha256, bytes, target }) => ({ fileName, sha256, bytes, target }));
  return { archives, missing: Object.fromEntries(missing), warnings };
}
