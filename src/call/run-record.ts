import { errorForModel } from '../runtime/for-model.ts';
import { readMcpResult } from '../runtime/mcp-result.ts';
import { routeOutput } from '../runtime/outputs.ts';
import type { Json, JsonObject } from '../schema/types.ts';
import { LONG_FOR_MODEL } from '../tool/limits.ts';
import type { Run, RunError, Tool } from '../tool/types.ts';
import { contentOf } from './content.ts';
import { emptyEnvironment, type Environment } from './environment.ts';

export function blankRun({ context, memory }: Environment): Run {
  return {
    ok: false,
    forModel: '',
    artifacts: {},
    warnings: [],
    logs: [],
    requests: [],
    context,
    memory,
    durationMs: 0,
  };
}

export function failed(run: Run, error: RunError): Run {
  return { ...run, error, forModel: errorForModel(error) };
}

/** The run of a call that was not made, such as one that the person declined. */
export function unmadeRun(error: RunError): Run {
  return failed(blankRun(emptyEnvironment()), error);
}

/** The error that a result in MCP's shape reports. */
export function reportedError(output: Json): RunError | undefined {
  if (!readMcpResult(output)?.isError) return undefined;
  return { kind: 'exception', message: contentOf(output).forModel || 'The tool reported an error.' };
}

export function succeeded(run: Run, tool: Tool, output: Json): Run {
  const { warnings, ...routed } = routeOutput(tool, output);
  return sentToModel({ ...run, warnings: [...run.warnings, ...warnings] }, { ...routed, output });
}

export function sentToModel(
  run: Run,
  { output, forAgent, artifacts }: { output: Json; forAgent: Json; artifacts: JsonObject },
): Run {
  const { forModel, content } = contentOf(forAgent);
  const warnings = [...run.warnings];
  if (forModel.length > LONG_FOR_MODEL) {
    warnings.push(
      `A model would be sent ${forModel.length.toLocaleString('en-US')} characters, which may not fit its context.`,
    );
  }
  return { ...run, ok: true, output, forModel, ...(content && { content }), artifacts, warnings };
}
