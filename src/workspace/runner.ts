import { callAsModel } from '../call/batch.ts';
import { call, type CallOptions } from '../call/call.ts';
import { freshRandomness, type Effects, type Environment } from '../call/environment.ts';
import type { Exchange } from '../call/network/broker.ts';
import { recordingOf } from '../call/recording.ts';
import { unmadeRun } from '../call/run-record.ts';
import { secretHider } from '../runtime/secrets.ts';
import { SITE_NAME } from '../storage/site-name.ts';
import type { TraceStore } from '../storage/trace-store.ts';
import { usesState } from '../tool/state-use.ts';
import type { Attempt, Fixtures, JsonObject, Run } from '../tool/types.ts';
import type { Requester } from './host-gate.svelte.ts';
import { causeOf } from './notices.svelte.ts';
import { RunScope, type ConversationView } from './run-scope.ts';
import type { SharedData } from './shared-data.svelte.ts';

export interface RunRequest extends Requester, Pick<CallOptions, 'signal' | 'onLog' | 'alsoHidden'> {
  toolId: string;
  version: number | undefined;
  argumentsText: string;
  caller: 'Try it' | 'Run again' | 'Playground';
  /** In place of the one that Try it shows. What the run changes in its context is the caller's to keep. */
  conversation?: ConversationView;
  /** The arguments are as a model sends them, which for a batch tool is a list. The playground's always are. */
  isFromModel?: boolean;
}

export interface WorkspaceRun {
  run: Run;
  /** The context keys and the memory stores that it changed. */
  changed: { context: string[]; stores: string[] };
  /** What it lacked because the tool is not approved for it. */
  withheld: { labels: string[]; stores: string[] };
  /** The whole context after the run, with secrets as they are. Absent if the run changed none of it. */
  context?: JsonObject;
  /** Its requests in full, with secrets as they are. */
  exchanges: Exchange[];
  /** What a test needs to make the run again, with secrets hidden. */
  recording: Fixtures;
  /** As sent, with secrets hidden. */
  argumentsText: string;
  traceId?: number;
}

const NOTHING = {
  ...{ changed: { context: [], stores: [] }, withheld: { labels: [], stores: [] } },
  ...{ exchanges: [], recording: {}, argumentsText: '' },
};

/** Runs a stored tool with what the workspace lets it see, keeps what it changed, and records a trace. */
export async function runInWorkspace(
  request: RunRequest,
  data: SharedData,
  traces: TraceStore,
): Promise<WorkspaceRun> {
  const { tool, toolId, version, caller, signal } = request;
  const time = Date.now();
  const secrets = [...data.secretsFor([tool]), ...(request.alsoHidden ?? [])];
  const work = (): Promise<WorkspaceRun> => runAndCommit(request, data, secrets);
  const result = await (usesState(tool) ? oneAtATime(work, signal) : work());

  const { run, withheld } = result;
  if (withheld.labels.length > 0)
    run.warnings.push(`This tool came from outside, and ran without: ${withheld.labels.join('; ')}.`);
  const hide = secretHider(secrets);
  const argumentsText = (result.argumentsText = hide(request.argumentsText));
  result.recording = hide(result.recording);
  try {
    const recordingText = JSON.stringify(result.recording);
    const facts = {
      time,
      toolId,
      toolName: tool.name,
      version,
      caller,
      ...(isFromModel(request) && { isFromModel: true }),
    };
    result.traceId = await traces.record({ ...facts, argumentsText, run, recordingText });
  } catch (error) {
    run.warnings.push(`This run was not recorded in Traces. ${causeOf(error)}`);
  }
  return result;
}

export type DetachedCall = (argumentsText: string, signal: AbortSignal) => Promise<Run>;

/** For many calls of one tool. Each sees the workspace as it is now, changes nothing in it, and leaves no trace. */
export async function detachedCaller(holder: Requester, data: SharedData): Promise<DetachedCall> {
  const scope = await scopeFor(holder, data);
  if (!scope.ok) throw new Error(scope.error);
  const environment = { ...(await scope.value.environment()), ...reachOf(holder, data) };
  const alsoHidden = data.secretsFor([holder.tool]);
  return (argumentsText, signal) =>
    call(holder.tool, argumentsText, { ...environment, random: freshRandomness() }, { signal, alsoHidden });
}

function isFromModel(request: RunRequest): boolean {
  return request.isFromModel ?? request.caller === 'Playground';
}

/** What a run may reach outside the page. */
function reachOf(requester: Requester, data: SharedData): Pick<Environment, 'network' | 'askModel'> {
  return { network: data.hosts.networkFor(requester), askModel: data.models.askerForTool(requester.toolId) };
}

async function scopeFor(
  holder: Requester & Pick<RunRequest, 'conversation'>,
  data: SharedData,
): Promise<Attempt<RunScope, string>> {
  // Another tab's run may have ended a moment ago.
  await data.load().catch(() => undefined);
  const { metadata, context, variables, conversation } = data;
  if (holder.conversation) {
    const view = { ...holder.conversation, variables, isContextStored: false };
    return { ok: true, value: new RunScope(holder, view, data.store) };
  }
  if (!metadata.ok || !context.ok) {
    const error = `The ${metadata.ok ? 'context' : 'metadata'} in Try it is not valid JSON. Mend it, then run again.`;
    return { ok: false, error };
  }
  const view = {
    variables,
    sessionId: conversation.sessionId,
    metadata: metadata.value,
    context: context.value,
    isContextStored: true,
  };
  return { ok: true, value: new RunScope(holder, view, data.store) };
}

async function runAndCommit(
  request: RunRequest,
  data: SharedData,
  alsoHidden: [string, string][],
): Promise<WorkspaceRun> {
  const found = await scopeFor(request, data);
  if (!found.ok) return { ...NOTHING, run: unmadeRun({ kind: 'unavailable', message: found.error }) };
  const scope = found.value;
  const heard: { effects?: Effects } = {};
  const exchanges: Exchange[] = [];
  const options = {
    signal: request.signal,
    onLog: request.onLog,
    alsoHidden,
    onEffects: (effects: Effects) => (heard.effects = effects),
    onExchange: (exchange: Exchange) => exchanges.push(exchange),
  };
  const { tool, argumentsText } = request;
  const environment = { ...(await scope.environment()), ...reachOf(request, data) };
  const startedAt = Date.now();
  const run = await (isFromModel(request) ? callAsModel : call)(tool, argumentsText, environment, options);

  const recording = recordingOf(tool, { argumentsText, environment, exchanges, startedAt });
  const result: WorkspaceRun = {
    ...NOTHING,
    run,
    exchanges,
    recording,
    withheld: scope.withheld(heard.effects),
  };
  try {
    if (heard.effects) result.changed = await scope.commit(heard.effects);
    if (result.changed.context.length > 0) {
      result.context = heard.effects?.context;
      await data.load();
    }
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
