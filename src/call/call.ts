import { errorForModel, outputForModel } from '../runtime/for-model.ts';
import { validateArguments } from '../sandbox/validator/client.ts';
import { checkTool } from '../tool/check.ts';
import { inputNames } from '../tool/inputs.ts';
import { asObject } from '../tool/json.ts';
import { LONG_FOR_MODEL, VALUE_LIMITS, limitsOf } from '../tool/limits.ts';
import type { Json, LogEntry, Run, RunError, Tool } from '../tool/types.ts';
import { engineFor, hasCode, type CodeTool } from './engines.ts';
import type { Environment } from './environment.ts';
import { readResultText } from './result-text.ts';

export interface CallOptions {
  signal?: AbortSignal;
  /** Hears each log entry as it is written. */
  onLog?: (entry: LogEntry) => void;
}

/** The one path of every call, whoever makes it. A tool's failure is a `Run`, never a rejection. */
export async function call(
  tool: Tool,
  argumentsText: string,
  environment: Environment,
  options: CallOptions = {},
): Promise<Run> {
  const run = blankRun(environment);
  const checked = checkTool(tool);
  if (!checked.ok) {
    const problems = checked.error.map(({ message }) => message).join(' ');
    return failed(run, { kind: 'unavailable', message: `The tool cannot be run. ${problems}` });
  }
  if (!hasCode(checked.value)) {
    const message =
      tool.language === 'instruction'
        ? 'This is an AI tool, and there is no model to run it.'
        : 'This tool has no code yet.';
    return failed(run, { kind: 'unavailable', message });
  }
  return callCode(checked.value, argumentsText, environment, options, run);
}

async function callCode(
  tool: CodeTool,
  sentText: string,
  environment: Environment,
  options: CallOptions,
  run: Run,
): Promise<Run> {
  const limits = limitsOf(tool);
  const validation = await validateArguments(tool.inputSchema, sentText, {
    ...limits,
    signal: options.signal,
  });
  run.durationMs = validation.elapsedMs;
  if (!validation.ok) return failed(run, validation.error);
  const { argumentsText } = validation.value;
  run.arguments = JSON.parse(argumentsText) as Json;

  const job = {
    ...environment,
    toolName: tool.name,
    inputNames: inputNames(tool),
    resultLimits: VALUE_LIMITS,
  };
  const { outcome, logs, elapsedMs } = await engineFor(tool).run(tool, job, argumentsText, {
    ...options,
    limits,
  });
  run.durationMs += elapsedMs;
  run.logs = logs;
  run.warnings = [...validation.value.warnings, ...outcome.warnings];
  if (!outcome.ok) return failed(run, withinSource(outcome.error, tool.source));

  const output = readResultText(outcome.output, 'result');
  if (!output.ok) return failed(run, output.error);
  const context = readResultText(outcome.context, 'context');
  if (!context.ok) return failed(run, context.error);
  return succeeded({ ...run, context: asObject(context.value) }, output.value);
}

export function blankRun({ context }: Environment): Run {
  return {
    ok: false,
    forModel: '',
    artifacts: {},
    warnings: [],
    logs: [],
    requests: [],
    context,
    memory: {},
    durationMs: 0,
  };
}

export function failed(run: Run, error: RunError): Run {
  return { ...run, error, forModel: errorForModel(error) };
}

function succeeded(run: Run, output: Json): Run {
  const forModel = outputForModel(output);
  if (forModel.length > LONG_FOR_MODEL) {
    run.warnings.push(
      `A model would be sent ${forModel.length.toLocaleString('en-US')} characters, which may not fit its context.`,
    );
  }
  return { ...run, ok: true, output, forModel };
}

/** The statement that a compiled program ends with stands on a line that the source does not have. */
function withinSource({ line, ...error }: RunError, source: string): RunError {
  return line !== undefined && line <= source.split('\n').length ? { ...error, line } : error;
}
