import type { Job } from '../runtime/job.ts';
import { execute, type ExecuteOptions, type Execution } from '../sandbox/execute.ts';
import { failure } from '../sandbox/failures.ts';
import { javascriptPool, zodPool } from '../sandbox/javascript/client.ts';
import { findPythonSyntaxError, pythonWorkers } from '../sandbox/python/client.ts';
import { validatorPool } from '../sandbox/validator/client.ts';
import type { CodeLanguage, RunError, Tool } from '../tool/types.ts';
import { compileTool, compilerPool } from './compiler.ts';
import { followCode } from './follow-code.ts';
import { runPython } from './python-engine.ts';

export type CodeTool = Tool & { language: CodeLanguage; source: string };

/** What differs between languages in making a call. */
export interface Engine {
  /** Starts loading, so that the first run need not wait. */
  prepare(): void;
  findSyntaxError(tool: CodeTool): Promise<RunError | undefined>;
  /** The tool with the schemas that its code now gives. A server's code never changes, so it has none. */
  followCode?(tool: CodeTool): Promise<{ tool: CodeTool; warnings: string[] }>;
  run(tool: CodeTool, job: Job, argumentsText: string, options: ExecuteOptions): Promise<Execution>;
}

const quickjs: Engine = {
  prepare() {
    compilerPool.prepare();
    javascriptPool.prepare();
  },
  async findSyntaxError(tool) {
    const compiled = await compileTool(tool);
    return !compiled.ok && compiled.error.kind === 'syntax' ? compiled.error : undefined;
  },
  followCode,
  async run(tool, job, argumentsText, options) {
    const compiled = await compileTool(tool, options.signal);
    if (!compiled.ok) return { outcome: failure(compiled.error), writesText: '', logs: [], elapsedMs: 0 };
    return execute(
      compiled.value.usesZod ? zodPool : javascriptPool,
      { ...job, ...compiled.value },
      argumentsText,
      options,
    );
  },
};

const pyodide: Engine = {
  prepare: () => pythonWorkers.prepare(),
  findSyntaxError: ({ source }) => findPythonSyntaxError(source),
  followCode,
  run: runPython,
};

export function hasCode(tool: Tool): tool is CodeTool {
  return tool.language !== undefined && tool.language !== 'instruction' && tool.source !== undefined;
}

export function engineFor({ language }: CodeTool): Engine {
  return language === 'python' ? pyodide : quickjs;
}

/** Starts what a run of this tool will need. */
export function prepareFor(tool: Tool): void {
  if (!hasCode(tool)) return;
  validatorPool.prepare();
  engineFor(tool).prepare();
}
