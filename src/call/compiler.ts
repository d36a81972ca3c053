// Source is read in a worker, because a parser can take exponential time on a stranger's code.
import type { ProjectCode } from '../runtime/javascript/project-code.ts';
import { interruption } from '../sandbox/execute.ts';
import { WorkerClient, launchInPage } from '../sandbox/workers/client.ts';
import { WorkerPool } from '../sandbox/workers/pool.ts';
import type { Result } from '../schema/types.ts';
import type { Survey, SurveyJob } from '../source/survey/types.ts';
import { sourceUnitOf, type SourceUnit } from '../source/javascript/source-unit.ts';
import type { Analysis } from '../source/parameters/analyze.ts';
import type { Choices } from '../source/parameters/conflicts.ts';
import { fileEntryOf, shownCode, withFileAsSource } from '../tool/entry.ts';
import { modulesAmong, withoutFiles } from '../tool/files.ts';
import { FILE_LIMITS } from '../tool/limits.ts';
import type { CompiledModule, Program } from '../tool/program.ts';
import type { Files, RunError, Tool } from '../tool/types.ts';

export interface CompiledProject extends ProjectCode {
  /** The same for the same files. */
  key: number;
}

export type SourceJob =
  | { compile: SourceUnit }
  | { compileModules: [path: string, text: string][] }
  | { analyze: Tool; choices?: Choices }
  | { survey: SurveyJob };

const TIMEOUT_MS = 10_000;
const MAX_CACHED_PROGRAMS = 20;

const programs = new Map<string, Result<Program, RunError>>();
const projects = new WeakMap<Files, CompiledProject>();
/** The latest of each path, so that an edit to one file compiles only that one. */
const modulesByPath = new Map<string, { text: string; module: CompiledModule }>();
let lastProjectKey = 0;

export const compilerPool = new WorkerPool<SourceJob>({
  size: 2,
  start: () =>
    WorkerClient.start(
      launchInPage(new Worker(new URL('./compiler.worker.ts', import.meta.url), { type: 'module' })),
    ),
});

/** For a tool in JavaScript or TypeScript. */
export async function compileTool(tool: Tool, signal?: AbortSignal): Promise<Result<Program, RunError>> {
  const path = fileEntryOf(tool)?.path;
  if (path !== undefined && shownCode(tool) === undefined)
    return {
      ok: false,
      error: { kind: 'unavailable', message: `The project has no file ${path}. Add it under Files.` },
    };
  const unit = sourceUnitOf(tool);
  const key = JSON.stringify(unit);
  const compiled = programs.get(key) ?? (await ask<Program>({ compile: unit }, signal));
  if (programs.size >= MAX_CACHED_PROGRAMS) programs.clear();
  if (compiled.ok) programs.set(key, compiled);
  else if (unit.entryPoint) return { ok: false, error: { ...compiled.error, file: unit.entryPoint.path } };
  return compiled;
}

/** For files that `checkTool` gave. */
export async function compileProject(
  files: Files,
  signal?: AbortSignal,
): Promise<Result<CompiledProject, RunError>> {
  const known = projects.get(files);
  if (known) return { ok: true, value: known };

  const modules = new Map<string, CompiledModule>();
  const changed: [path: string, text: string][] = [];
  for (const [path, text] of modulesAmong(files, 'javascript')) {
    const latest = modulesByPath.get(path);
    if (latest?.text === text) modules.set(path, latest.module);
    else changed.push([path, text]);
  }
  if (changed.length > 0) {
    const compiled = await ask<CompiledModule[]>({ compileModules: changed }, signal);
    if (!compiled.ok) return compiled;
    if (modulesByPath.size > FILE_LIMITS.count) modulesByPath.clear();
    for (const [index, module] of compiled.value.entries()) {
      const [path = '', text = ''] = changed[index] ?? [];
      modules.set(path, module);
      modulesByPath.set(path, { text, module });
    }
  }
  const project = { files, modules: Object.fromEntries(modules), key: ++lastProjectKey };
  projects.set(files, project);
  return { ok: true, value: project };
}

/** What the code says of its parameters, read without running it. */
export function analyzeTool(tool: Tool, choices?: Choices): Promise<Result<Analysis, RunError>> {
  return ask({ analyze: withoutFiles(withFileAsSource(tool)), choices });
}

/** What the files of a project that is being imported show without running. */
export function surveyCode(job: SurveyJob): Promise<Result<Survey[], RunError>> {
  return ask({ survey: job });
}

async function ask<Answer>(job: SourceJob, signal?: AbortSignal): Promise<Result<Answer, RunError>> {
  const response = await compilerPool.request(job, { timeoutMs: TIMEOUT_MS, signal });
  if (response.status === 'done') return response.result as Result<Answer, RunError>;
  if (response.status !== 'timeout')
    return { ok: false, error: interruption(response, { timeoutMs: TIMEOUT_MS }) };
  return {
    ok: false,
    error: { kind: 'syntax', message: `The code could not be read within ${TIMEOUT_MS} ms.` },
  };
}
