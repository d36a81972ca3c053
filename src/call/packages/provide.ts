import { takingTurns } from '../../sandbox/workers/in-turn.ts';
import type { Result } from '../../schema/types.ts';
import { isFromNpm, npmRanges } from '../../source/javascript/specifiers.ts';
import { modulesToFetch } from '../../source/python-packages.ts';
import { fileEntryOf } from '../../tool/entry.ts';
import type { Import } from '../../tool/program.ts';
import type { RunError, Tool } from '../../tool/types.ts';
import { askPerson } from './consent.ts';
import type { Gathered, GatherOptions, Needs } from './gathering.ts';
import type { NpmPackages } from './npm/gather.ts';
import { PackageError } from './package-error.ts';
import type { PythonPackages } from './python/gather.ts';

export type Provided<Packages extends Gathered> = Packages & {
  /** Has the next run look for these packages again. */
  forget: () => void;
};

export type ProvideOptions = Partial<GatherOptions> & {
  /** For a preview, which downloads nothing. */
  hasNoPackages?: boolean;
};

const MAX_REMEMBERED = 20;
const NOTHING = { missing: {}, warnings: [], wasDeclined: false, lock: undefined, forget: () => undefined };

/** What recent tools needed, so that a warm run asks no database. */
const remembered = new Map<string, Provided<Gathered>>();
/** One tool's packages are gathered at a time, so that none is downloaded twice. */
const inTurn = takingTurns();

/** For when the registries or the stored packages change. */
export function forgetProvided(): void {
  remembered.clear();
}

/** The packages for a Python tool's imports and its `packages`. `modules` are the imports that they are for. */
export async function providePython(
  tool: Tool,
  options: ProvideOptions,
): Promise<Result<Provided<PythonPackages> & { modules: string[] }, RunError>> {
  const modules = modulesToFetch(tool);
  const load = async (): Promise<Gather<string, PythonPackages>> =>
    (await import('./python/gather.ts')).gather;
  const provided = await provide(tool, modules, load, { ...NOTHING, archives: [] }, options);
  return provided.ok ? { ok: true, value: { ...provided.value, modules } } : provided;
}

/** The same for JavaScript. `external` is all that the code imports from outside the project. */
export function provideNpm(
  tool: Tool,
  external: Import[],
  options: ProvideOptions,
): Promise<Result<Provided<NpmPackages>, RunError>> {
  const imports = external.filter(({ specifier }) => isFromNpm(specifier, tool));
  const load = async (): Promise<Gather<Import, NpmPackages>> => (await import('./npm/gather.ts')).gather;
  if (options.hasNoPackages) {
    const missing = imports.map(
      ({ specifier }) => [specifier, 'It is downloaded on the first run.'] as const,
    );
    return Promise.resolve({
      ok: true,
      value: { ...NOTHING, entries: [], missing: Object.fromEntries(missing) },
    });
  }
  return provide({ ...tool, packages: npmRanges(tool) }, imports, load, { ...NOTHING, entries: [] }, options);
}

type Gather<Imported, Packages> = (needs: Needs<Imported>, options: GatherOptions) => Promise<Packages>;

/** Answers an abort at once. */
async function provide<Imported, Packages extends Gathered>(
  tool: Tool,
  imports: Imported[],
  loadGather: () => Promise<Gather<Imported, Packages>>,
  nothing: Provided<Packages>,
  { signal = new AbortController().signal, mayDownload = askPerson, isUpdate }: ProvideOptions,
): Promise<Result<Provided<Packages>, RunError>> {
  const { name: toolName, language, packages = [], lock } = tool;
  const isLenient = fileEntryOf(tool) !== undefined;
  if (imports.length + packages.length === 0) return { ok: true, value: nothing };
  const key = JSON.stringify([language === 'python', imports, packages, lock, isLenient]);
  const recall = (): Provided<Packages> | undefined =>
    isUpdate ? undefined : (remembered.get(key) as Provided<Packages> | undefined);

  async function gatherAndRemember(): Promise<Provided<Packages>> {
    const gather = await loadGather();
    const gathered = await gather(
      { toolName, packages, lock, imports, isLenient },
      { signal, mayDownload, isUpdate },
    );
    const provided = { ...gathered, forget: () => void remembered.delete(key) };
    if (!gathered.wasDeclined) remembered.set(key, provided);
    const [oldest = ''] = remembered.keys();
    if (remembered.size > MAX_REMEMBERED) remembered.delete(oldest);
    return provided;
  }

  try {
    return {
      ok: true,
      value: recall() ?? (await inTurn(async () => recall() ?? gatherAndRemember(), signal)),
    };
  } catch (error) {
    if (signal.aborted) return { ok: false, error: { kind: 'cancelled', message: 'The run was stopped.' } };
    const { message } = error as Error;
    const told =
      error instanceof PackageError ? message : `The tool's packages could not be loaded (${message}).`;
    return { ok: false, error: { kind: 'unavailable', message: told } };
  }
}
