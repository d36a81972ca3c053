import { call, type CallOptions } from '../call/call.ts';
import { emptyEnvironment, freshRandomness, type Effects } from '../call/environment.ts';
import { blankRun, failed } from '../call/run-record.ts';
import { secretsOf } from '../call/variables.ts';
import { secretHider } from '../runtime/secrets.ts';
import { SITE_NAME } from '../storage/site-name.ts';
import type { TraceStore } from '../storage/trace-store.ts';
import type { Attempt, Run, Tool } from '../tool/types.ts';
import type { Holder } from './access.ts';
import { causeOf } from './notices.svelte.ts';
import { RunScope } from './run-scope.ts';
import type { SharedData } from './shared-data.svelte.ts';

export interface RunRequest extends Holder, Pick<CallOptions, 'signal' | 'onLog'> {
  toolId: string;
  version: number | undefined;
  argumentsText: string;
  caller: 'Try it' | 'Run again';
}

export interface WorkspaceRun {
  run: Run;
  /** The context keys and the memory stores that it changed. */
  changed: { context: string[]; stores: string[] };
  /** What it lacked because the tool is not approved for it. */
  withheld: { labels: string[]; stores: string[] };
  traceId?: number;
}

const NOTHING = { changed: { context: [], stores: [] }, withheld: { labels: [], stores: [] } };

/** Runs a stored tool with what the workspace lets it see, keeps what it changed, and records a trace. */
export async function runInWorkspace(
  request: RunRequest,
  data: SharedData,
  traces: TraceStore,
): Promise<WorkspaceRun> {
  const { tool, toolId, version, caller, signal } = request;
  const time = Date.now();
  const secrets = secretsIn(data, tool);
  const usesMemory = /\bmemory\b/.test(tool.source ?? '');
  const work = (): Promise<WorkspaceRun> => runAndCommit(request, data, usesMemory, secrets);
  const sharesState = usesMemory || /\bcontext\b/.test(tool.source ?? '');
  const result = await (sharesState ? oneAtATime(work, signal) : work());

  const { run, withheld } = result;
  if (withheld.labels.length > 0)
    run.warnings.push(`This tool came from outside, and ran without: ${withheld.labels.join('; ')}.`);
  try {
    const argumentsText = secretHider(secrets)(request.argumentsText);
    result.traceId = await traces.record({
      time,
      toolId,
      toolName: tool.name,
      version,
      caller,
      argumentsText,
      run,
    });
  } catch (error) {
    run.warnings.push(`This run was not recorded in Traces. ${causeOf(error)}`);
  }
  return result;
}

export type DetachedCall = (argumentsText: string, signal: AbortSignal) => Promise<Run>;

/** For many calls of one tool. Each sees the workspace as it is now, changes nothing in it, and leaves no trace. */
export async function detachedCaller(holder: Holder, data: SharedData): Promise<DetachedCall> {
  const scope = await scopeFor(holder, data);
  if (!scope.ok) throw new Error(scope.error);
  const environment = await scope.value.environment(true);
  const alsoHidden = secretsIn(data, holder.tool);
  return (argumentsText, signal) =>
    call(holder.tool, argumentsText, { ...environment, random: freshRandomness() }, { signal, alsoHidden });
}

function secretsIn(data: SharedData, tool: Tool): [string, string][] {
  const values = Object.fromEntries(data.variables.map(({ name, value }) => [name, value]));
  return [...data.secrets, ...secretsOf(tool, { ...emptyEnvironment(), env: values })];
}

async function scopeFor(holder: Holder, data: SharedData): Promise<Attempt<RunScope, string>> {
  // Another tab's run may have ended a moment ago.
  await data.load().catch(() => undefined);
  const { metadata, context, variables, conversation } = data;
  if (!metadata.ok || !context.ok) {
    const error = `The ${metadata.ok ? 'context' : 'metadata'} in Try it is not valid JSON. Mend it, then run again.`;
    return { ok: false, error };
  }
  const view = {
    variables,
    sessionId: conversation.sessionId,
    metadata: metadata.value,
    context: context.value,
  };
  return { ok: true, value: new RunScope(holder, view, data.store) };
}

async function runAndCommit(
  request: RunRequest,
  data: SharedData,
  usesMemory: boolean,
  alsoHidden: [string, string][],
): Promise<WorkspaceRun> {
  const found = await scopeFor(request, data);
  if (!found.ok)
    return {
      ...NOTHING,
      run: failed(blankRun(emptyEnvironment()), { kind: 'unavailable', message: found.error }),
    };
  const scope = found.value;
  const heard: { effects?: Effects } = {};
  const options = {
    signal: request.signal,
    onLog: request.onLog,
    alsoHidden,
    onEffects: (effects: Effects) => (heard.effects = effects),
  };
  const run = await call(request.tool, request.argumentsText, await scope.environment(usesMemory), options);

  const result: WorkspaceRun = { ...NOTHING, run, withheld: scope.withheld(heard.effects) };
  try {
    if (heard.effects) result.changed = await scope.commit(heard.effects);
    await data.load();
  } catch (error) {
    run.warnings.push(`Its changes to memory and context were not saved. ${causeOf(error)}`);
  }
  return result;
}

/** Across all tabs, so that two runs that each read a count and write it back do not lose one. */
async function oneAtATime<Result>(
  work: () => Promise<Result>,
  signal: AbortSignal | undefined,
): Promise<Result> {
  // A host without HTTPS has no locks. Writes are still merged field by field there.
  if (!('locks' in navigator)) return work();
  try {
    return await navigator.locks.request(`${SITE_NAME}:memory`, { signal }, work);
  } catch (error) {
    // Stopped while it waited, it now ends at once as cancelled.
    if (signal?.aborted) return work();
    throw error;
  }
}
