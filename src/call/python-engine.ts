import type { Job } from '../runtime/job.ts';
import { execute, type ExecuteOptions, type Execution } from '../sandbox/execute.ts';
import { failure } from '../sandbox/failures.ts';
import { pythonWorkers } from '../sandbox/python/client.ts';
import type { Tool } from '../tool/types.ts';
import { providePackages } from './packages/provide.ts';

/** Fetches the tool's packages, and then runs it on a worker of its own. */
export async function runPython(
  tool: Tool & { source: string },
  job: Job,
  argumentsText: string,
  options: ExecuteOptions,
): Promise<Execution> {
  // Python starts while the packages come.
  pythonWorkers.prepare();
  const provided = await providePackages(tool, options.signal);
  if (!provided.ok) return { outcome: failure(provided.error), writesText: '', logs: [], elapsedMs: 0 };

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
  // The person may mend the connection and run it again.
  if (!outcome.ok && (outcome.error.kind === 'unavailable' || warnings.length > 0)) forget();
  return execution;
}
