import type { CodeTool, Engines } from '../../call/engines.ts';
import { unsetVariableCheck, unsetVariables, type RequestCheck } from '../../call/unset-variables.ts';
import { BUNDLE_INDEX, type ExportedBundle } from '../../formats/servers/served.ts';
import type { HttpRequest } from '../../runtime/http/types.ts';
import type { ProjectCode } from '../../runtime/javascript/project-code.ts';
import type { Job } from '../../runtime/job.ts';
import { MemorySession, type MemoryRequest } from '../../runtime/memory/session.ts';
import {
  execute,
  interruption,
  notExecuted,
  type ExecuteOptions,
  type Execution,
  type SandboxJob,
} from '../../sandbox/execute.ts';
import { OUT_OF_MEMORY, failure } from '../../sandbox/failures.ts';
import { logSender } from '../../sandbox/logs.ts';
import { validatorOn } from '../../sandbox/validator/checks.ts';
import type { ValidatorJob } from '../../sandbox/validator/protocol.ts';
import type { WorkerResponse, JobOptions } from '../../sandbox/workers/client.ts';
import { JobQueue, WorkerPool, type Supply } from '../../sandbox/workers/pool.ts';
import { isObject, sameJson } from '../../schema/json.ts';
import type { Result } from '../../schema/types.ts';
import { link } from '../../source/javascript/link.ts';
import { sourceUnitOf, type SourceUnit } from '../../source/javascript/source-unit.ts';
import { isFromNpm } from '../../source/javascript/specifiers.ts';
import { codeOf, modulesAmong } from '../../tool/files.ts';
import { LOG_LIMITS } from '../../tool/limits.ts';
import type { Program } from '../../tool/program.ts';
import type { Files, LogEntry, RunError } from '../../tool/types.ts';
import { OUT_OF_HEAP, host } from './host.ts';
import { startWorker } from './processes.ts';

/** A JavaScript tool with the project's modules, and the packages that Export bundled for it. */
export interface LinkedProgram extends Program {
  modules: ProjectCode['modules'];
  missing: Record<string, string>;
  /** The path of its `PackageBundle`. */
  bundlePath?: string;
}

/** What a tool's process learns before the clock starts. */
export interface ToolSetup {
  toolName: string;
  source?: string;
  entry?: string;
  entryPoint?: Job['entryPoint'];
  /** Absent for Python, which compiles for itself. */
  program?: LinkedProgram;
  files?: Files;
  isTesting: boolean;
  /** Live requests do not pass the page's broker, so the process asks before it sends one. */
  checksRequests: boolean;
  timeoutMs: number;
  memoryMb: number;
  logLimits: typeof LOG_LIMITS;
}

export type CheckerJob = ValidatorJob | { compile: SourceUnit; modules: [path: string, text: string][] };
export type ToolJob = Pick<SandboxJob<Job>, 'job' | 'argumentsText'>;

/** A request as a line of JSON can hold it. */
export type SentRequest = Omit<HttpRequest, 'body'> & { body?: number[] };

type Question = { memory: MemoryRequest } | { http: SentRequest } | { check: SentRequest };

const RUNS_AT_ONCE = 16;
const COMPILING = { timeoutMs: 10_000 };

const queue = new JobQueue(RUNS_AT_ONCE);
/** By name, since a server's tools do not change while it runs. */
const programs = new Map<string, Result<LinkedProgram, RunError>>();

export const checkerPool = new WorkerPool<CheckerJob>({
  size: 2,
  start: () => startWorker({ role: 'checker' }),
});

/** A run starts its own process, so there is nothing to prepare. */
export const serverEngines: Engines = { ...validatorOn(checkerPool), run };

async function run(
  tool: CodeTool,
  job: Job,
  argumentsText: string,
  options: ExecuteOptions,
): Promise<Execution> {
  const compiled = await compile(tool);
  if (!compiled.ok) return notExecuted(compiled.error);
  const setup: ToolSetup = {
    toolName: tool.name,
    source: tool.source,
    entry: tool.entry,
    entryPoint: job.entryPoint,
    program: compiled.value,
    files: tool.files,
    isTesting: host.isTesting,
    checksRequests: !host.isTesting && unsetVariables(codeOf(tool), job.env).length > 0,
    logLimits: LOG_LIMITS,
    ...options.limits,
  };
  const check = unsetVariableCheck(tool, job.env, argumentsText);
  return execute({ request: (...sent) => runInProcess(setup, check, ...sent) }, job, argumentsText, options);
}

async function compile(tool: CodeTool): Promise<Result<LinkedProgram | undefined, RunError>> {
  const { language, name: toolName } = tool;
  if (language === 'python') return { ok: true, value: undefined };
  const known = programs.get(toolName);
  if (known) return known;

  const response = await checkerPool.request(
    { compile: sourceUnitOf(tool), modules: modulesAmong(tool.files, language) },
    COMPILING,
  );
  if (response.status !== 'done') return { ok: false, error: interruption(response, COMPILING) };
  const compiled = response.result as Result<Program & Pick<LinkedProgram, 'modules'>, RunError>;
  const linked = compiled.ok ? { ok: true as const, value: withPackages(tool, compiled.value) } : compiled;
  programs.set(toolName, linked);
  return linked;
}

function withPackages(tool: CodeTool, program: Program & Pick<LinkedProgram, 'modules'>): LinkedProgram {
  const { external } = link(program, program.modules);
  const imports = external.filter(({ specifier }) => isFromNpm(specifier, tool));
  const index = JSON.parse(host.readFile(BUNDLE_INDEX) ?? '[]') as ExportedBundle[];
  const bundle = index.find(({ tools, lock }) => tools.includes(tool.name) && sameJson(lock, tool.lock));
  const unbundled = imports.filter((each) => !bundle?.entries.some((entry) => sameJson(entry, each)));
  const reason =
    'This server has no bundle of it for this tool. Run the tool in Toolwright, and export the server again.';
  const missing = Object.fromEntries(unbundled.map(({ specifier }) => [specifier, reason]));
  return { ...program, missing, bundlePath: bundle?.path };
}

/** A new process is what makes a run start clean. The rules of memory and logs stay here, once for both languages. */
async function runInProcess(
  setup: ToolSetup,
  check: RequestCheck,
  { job, argumentsText, memory: stores, memoryMb }: SandboxJob<Job>,
  options: JobOptions,
): Promise<WorkerResponse> {
  const memory = new MemorySession(stores);
  const log = logSender((event) => options.onEvent?.(event));
  const supply: Supply<ToolJob> = {
    take: () => startWorker({ role: 'tool', memoryMb }, setup),
    giveBack: (worker) => worker.terminate(),
  };
  const heard: { objection?: string } = {};
  const response = await queue.request(
    supply,
    { job, argumentsText },
    {
      ...options,
      onEvent(event) {
        const { level, message } = event as LogEntry;
        log(level, message);
      },
      async onQuestion(question, context) {
        const asked = question as Question;
        if ('memory' in asked) return memory.answer(asked.memory);
        if ('http' in asked) return options.onQuestion?.(withBytes(asked.http), context);
        heard.objection = check(withBytes(asked.check));
        // This ends the process, with the request unsent.
        if (heard.objection) throw new Error(heard.objection);
        return null;
      },
    },
  );

  if (heard.objection) {
    const result = failure({ kind: 'unavailable', message: heard.objection });
    return { status: 'done', result, elapsedMs: response.elapsedMs };
  }
  if ('message' in response && response.message === OUT_OF_HEAP)
    return { status: 'done', result: failure(OUT_OF_MEMORY), elapsedMs: response.elapsedMs };
  if (response.status !== 'done' || !isObject(response.result)) return response;
  return { ...response, result: { ...response.result, writes: JSON.stringify(memory.writes) } };
}

function withBytes({ body, ...head }: SentRequest): HttpRequest {
  return body?.length ? { ...head, body: Uint8Array.from(body) } : head;
}
