import { execute, notExecuted } from '../sandbox/execute.ts';
import { javascriptPool, zodPool } from '../sandbox/javascript/client.ts';
import { findPythonSyntaxError, pythonWorkers } from '../sandbox/python/client.ts';
import { validator, validatorPool } from '../sandbox/validator/client.ts';
import type { RunError, Tool } from '../tool/types.ts';
import { compileTool, compilerPool } from './compiler.ts';
import { hasCode, type CodeTool, type Engines } from './engines.ts';
import { followCode } from './follow-code.ts';
import { providePackages } from './packages/provide.ts';

export const pageEngines: Engines = {
  ...validator,
  prepare,
  followCode,
  run: (tool, ...rest) => (tool.language === 'python' ? runPython : runJavaScript)(tool, ...rest),
};

const runJavaScript: Engines['run'] = async (tool, job, argumentsText, options) => {
  const compiled = await compileTool(tool, options.signal);
  if (!compiled.ok) return notExecuted(compiled.error);
  const pool = compiled.value.usesZod ? zodPool : javascriptPool;
  return execute(pool, { ...job, ...compiled.value }, argumentsText, options);
};

/** Fetches the tool's packages, and then runs it on a worker of its own. */
const runPython: Engines['run'] = async (tool, job, argumentsText, options) => {
  // Python starts while the packages come.
  pythonWorkers.prepare();
  const provided = await providePackages(tool, options.signal);
  if (!provided.ok) return notExecuted(provided.error);

  const { archives, modules, missing, warnings, forget } = provided.value;
  const pool = pythonWorkers.poolFor({
    tool: { toolName: tool.name, source: tool.source, entry: tool.entry, missing },
    kit: { archives, modules, memoryMb: options.limits.memoryMb },
    access: [job.env, tool.hosts],
  });
  const execution = await execute(pool, job, argumentsText, options);

  const { outcome } = execution;
  const told = outcome.ok ? '' : outcome.error.message;
  outcome.warnings.push(...warnings.filter((warning) => !told.includes(warning)));
  // The person may fix the connection and run it again.
  if (!outcome.ok && (outcome.error.kind === 'unavailable' || warnings.length > 0)) forget();
  return execution;
};

function prepare({ language }: CodeTool): void {
  if (language === 'python') return pythonWorkers.prepare();
  compilerPool.prepare();
  javascriptPool.prepare();
}

/** Starts what a run of this tool will need. */
export function prepareFor(tool: Tool): void {
  if (!hasCode(tool)) return;
  validatorPool.prepare();
  prepare(tool);
}

export async function findSyntaxError(tool: CodeTool): Promise<RunError | undefined> {
  if (tool.language === 'python') return findPythonSyntaxError(tool.source);
  const compiled = await compileTool(tool);
  return !compiled.ok && compiled.error.kind === 'syntax' ? compiled.error : undefined;
}
