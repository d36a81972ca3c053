import { joinBatch, splitBatch } from '../runtime/batch.ts';
import { parseArguments } from '../schema/arguments-text.ts';
import { parseJsonText } from '../schema/json-text.ts';
import { VALUE_LIMITS, isLargerThan } from '../schema/limits.ts';
import type { Result } from '../schema/types.ts';
import type { Run, RunError, Tool } from '../tool/types.ts';
import { call, redactorForCall, type CallOptions } from './call.ts';
import type { Engines } from './engines.ts';
import { withEffects, type Effects, type Environment } from './environment.ts';
import { redactAndWarn, withoutSecrets } from './redact-run.ts';
import { blankRun, failed, sentToModel } from './run-record.ts';

/** A call as a model makes it: that of a `batch` tool holds a list of calls, which run one after another. */
export async function callAsModel(
  engines: Engines,
  tool: Tool,
  argumentsText: string,
  environment: Environment,
  options: CallOptions = {},
): Promise<Run> {
  if (!tool.batch) return call(engines, tool, argumentsText, environment, options);
  const redact = redactorForCall(tool, environment, options);
  const items = readItems(argumentsText);
  if (!items.ok) return withoutSecrets(failed(blankRun(environment), items.error), redact);

  const runs: Run[] = [];
  const effects: Effects = { context: environment.context, writes: [] };
  let current = environment;
  function onEffects(itemEffects: Effects): void {
    current = withEffects(current, itemEffects);
    effects.context = itemEffects.context;
    effects.writes.push(...itemEffects.writes);
  }
  for (const [index, item] of items.value.entries()) {
    const random = { ...current.random, seed: current.random.seed + index };
    const run = await call(engines, tool, item, { ...current, random }, { ...options, onEffects });
    runs.push(run);
    if (run.error?.masked !== undefined) {
      // The batch's result has only what a model may see.
      const entry = {
        time: Date.now(),
        level: 'error' as const,
        message: `Item ${index + 1}: ${run.error.message}`,
      };
      run.logs.push(entry);
      options.onLog?.(entry);
    }
    if (run.error?.kind === 'cancelled')
      return withoutSecrets(failed({ ...blankRun(environment), ...recordsOf(runs) }, run.error), redact);
  }
  options.onEffects?.(effects);
  const batchRun = { ...blankRun(current), ...recordsOf(runs) };
  return redactAndWarn(sentToModel(batchRun, joinBatch(tool, runs)), redact);
}

export function readItems(text: string): Result<string[], RunError> {
  // The list and its wrapper are two levels more than an item may have.
  const options = { maxDepth: VALUE_LIMITS.depth + 2, lenient: false };
  if (!isLargerThan(text, VALUE_LIMITS.bytes) && parseJsonText(text, options).ok) return splitBatch(text);
  const parsed = parseArguments(text);
  return parsed.ok ? splitBatch('{}') : { ok: false, error: { kind: 'arguments', message: parsed.error } };
}

function recordsOf(runs: Run[]): Pick<Run, 'arguments' | 'logs' | 'requests' | 'warnings' | 'durationMs'> {
  return {
    arguments: { items: runs.map((run) => run.arguments ?? null) },
    logs: runs.flatMap(({ logs }) => logs),
    requests: runs.flatMap(({ requests }) => requests),
    warnings: runs.flatMap(({ warnings }, index) => warnings.map((text) => `Item ${index + 1}: ${text}`)),
    durationMs: runs.reduce((total, { durationMs }) => total + durationMs, 0),
  };
}
