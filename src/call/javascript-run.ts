// From a JavaScript tool to what its worker needs: the program, the project's modules and the packages.
import { execute, notExecuted } from '../sandbox/execute.ts';
import { loadZodScript, poolWith } from '../sandbox/javascript/client.ts';
import type { Kit } from '../sandbox/javascript/protocol.ts';
import { sameJson } from '../schema/json.ts';
import type { Result } from '../schema/types.ts';
import { link, type Linked } from '../source/javascript/link.ts';
import { usesZod } from '../tool/argument-checker.ts';
import type { Program } from '../tool/program.ts';
import type { RunError, Tool } from '../tool/types.ts';
import { compileProject, compileTool, type CompiledProject } from './compiler.ts';
import type { Engines } from './engines.ts';
import type { NpmPackages } from './packages/npm/gather.ts';
import { provideNpm } from './packages/provide.ts';
import { afterRun } from './packages/after-run.ts';

export interface LinkedTool extends Linked {
  program: Program;
  project: CompiledProject | undefined;
}

/** Of the modules that every tool has, those that take long to load. */
const WORTH_PRELOADING = /^(node:)?(fs|stream|zlib)(\/|$)/;

const linkedPrograms = new WeakMap<Program, LinkedTool>();

export async function linkTool(tool: Tool, signal?: AbortSignal): Promise<Result<LinkedTool, RunError>> {
  const compiled = await compileTool(tool, signal);
  if (!compiled.ok) return compiled;
  const compiledProject = tool.files && (await compileProject(tool.files, signal));
  if (compiledProject && !compiledProject.ok) return compiledProject;
  const [program, project] = [compiled.value, compiledProject?.value];
  const known = linkedPrograms.get(program);
  const value =
    known && known.project === project
      ? known
      : { program, project, ...link(program, project?.modules ?? {}) };
  linkedPrograms.set(program, value);
  return { ok: true, value };
}

export const runJavaScript: Engines['run'] = async (tool, job, argumentsText, options) => {
  const linked = await linkTool(tool, options.signal);
  if (!linked.ok) return notExecuted(linked.error);
  const { program, project, external } = linked.value;
  const provided = await provideNpm(tool, external, options);
  if (!provided.ok) return notExecuted(provided.error);

  const { bundle, missing } = provided.value;
  const kit = kitFor(provided.value, linked.value, Object.keys(job.env).sort(), options.limits.memoryMb);
  const hasZod = usesZod(tool) || bundle?.needsZod === true;
  if (hasZod) {
    try {
      kit.zodScript = await loadZodScript();
    } catch (error) {
      const message = `Zod could not be loaded (${(error as Error).message}). Check the connection, or reload the page.`;
      return notExecuted({ kind: 'unavailable', message });
    }
  }
  const kitKey =
    hasZod || bundle || kit.preloads.length > 0
      ? JSON.stringify([hasZod, bundle?.key, kit.preloads, kit.envNames, kit.memoryMb])
      : undefined;

  const { code, variables, entry, givesOwnResult } = program;
  const work = {
    ...job,
    code,
    variables,
    entry,
    givesOwnResult,
    missing,
    kitKey,
    projectKey: project?.key,
  };
  return afterRun(provided.value, await execute(poolWith({ kit, project }), work, argumentsText, options));
};

function kitFor(
  { bundle, entries }: NpmPackages,
  { external, preloadable }: Linked,
  envNames: string[],
  memoryMb: number,
): Kit {
  const builtIn = external.filter(({ specifier }) => WORTH_PRELOADING.test(specifier));
  if (!bundle) return { preloads: builtIn, envNames: [] };
  const early = preloadable.filter((each) => entries.some((entry) => sameJson(entry, each)));
  return { packages: bundle, preloads: [...builtIn, ...early], envNames, memoryMb };
}
