import { loadCalls } from '../../app/lazy.ts';
import { oncePer } from '../../app/once-per.svelte.ts';
import { downloadRedacted } from '../../app/redaction/download.ts';
import { screenHref } from '../../app/router.svelte.ts';
import { Task } from '../../app/task.svelte.ts';
import type { Workspace } from '../../app/workspace.svelte.ts';
import { withoutSecrets } from '../../call/redact-run.ts';
import { formatJson } from '../../schema/json.ts';
import type { TraceSummary } from '../../storage/types.ts';
import type { Fixtures, Run } from '../../tool/types.ts';

export interface Trace extends TraceSummary {
  argumentsText: string | undefined;
  run: Run;
  replies: Fixtures['http'];
}

/** The Traces screen: the record of runs, its filters, and the one that is open. */
export class TraceLog {
  static readonly of = oncePer((workspace: Workspace) => new TraceLog(workspace));
  readonly task = new Task();
  all = $state.raw<TraceSummary[]>();
  toolId = $state('');
  outcome = $state<'' | 'ok' | 'failed'>('');
  text = $state('');
  open = $state.raw<Trace>();
  #withText = $state.raw<Set<number>>();
  readonly #workspace: Workspace;

  private constructor(workspace: Workspace) {
    this.#workspace = workspace;
  }

  readonly shown: TraceSummary[] = $derived(
    (this.all ?? []).filter(({ id, toolId, toolName, outcome }) => {
      const hasText =
        !this.#withText ||
        this.#withText.has(id) ||
        toolName.toLowerCase().includes(this.text.trim().toLowerCase());
      return (
        hasText &&
        [toolId, ''].includes(this.toolId) &&
        [outcome === 'ok' ? 'ok' : 'failed', ''].includes(this.outcome)
      );
    }),
  );

  /** Each tool that has traces, under its latest name. */
  readonly toolNames: Map<string, string> = $derived(
    new Map(this.all?.toReversed().map(({ toolId, toolName }) => [toolId, toolName])),
  );

  /** Keeps the list up to date until the function that it gives is called. */
  watch(): () => void {
    return this.#workspace.watch('traces', 'read the traces', () => this.#load());
  }

  async search(): Promise<void> {
    const text = this.text.trim();
    const found = text ? await this.#workspace.traces.search(text) : undefined;
    if (this.text.trim() === text) this.#withText = found;
  }

  /** The open trace is part of the address. With no id, none is open. */
  go(id?: number): void {
    const { workbench } = this.#workspace;
    // Back from a trace leads to the list, however many traces were looked at.
    workbench.go(screenHref('traces', id), { replace: workbench.itemId !== undefined });
  }

  followRoute(): Promise<void> {
    const { traces, workbench } = this.#workspace;
    const { itemId } = workbench;
    return this.#workspace.attempt('read the traces', async () => {
      const summary = await traces.summary(Number(itemId) || 0);
      const [trace] = summary ? await this.#read([summary]) : [];
      if (workbench.itemId === itemId) this.open = trace;
    });
  }

  /** With the tool as it is now. The new trace is then the open one. */
  async runAgain({ toolId, toolName, argumentsText = '', isFromModel }: Trace): Promise<void> {
    await this.#workspace.catchUp(toolId);
    const [stored] = await this.#workspace.tools.read([toolId]);
    if (!stored || !this.#workspace.library.find(toolId)) throw new Error(`${toolName} has been deleted.`);
    if (argumentsText.includes('[secret '))
      throw new Error('Its arguments held a secret, which was not recorded.');
    const { files } = this.#workspace;
    const { provenance, grants } = stored;
    const request = { toolId, tool: files.toolOf(stored), provenance, grants, argumentsText, isFromModel };
    await this.task.run(async (signal) => {
      const { runInWorkspace } = await loadCalls();
      const { traceId } = await runInWorkspace(
        { ...request, version: files.versionInDraft(stored), signal, caller: 'Run again' },
        this.#workspace,
      );
      if (traceId !== undefined && this.#workspace.workbench.screen === 'traces') this.go(traceId);
    });
  }

  /** Downloads the traces that the filters let through. */
  async export(): Promise<void> {
    const shown = await this.#read(this.shown);
    await downloadRedacted(this.#workspace, (redactor) => {
      const traces = shown.map(({ time, toolName, version, caller, argumentsText, run }) => {
        const hide = redactor.forTrace(toolName);
        return {
          time: new Date(time).toISOString(),
          tool: toolName,
          version: version ?? 'draft',
          caller,
          argumentsText: hide(argumentsText),
          run: withoutSecrets(run, hide),
        };
      });
      return new File([`${formatJson({ formatVersion: 1, traces })}\n`], 'toolwright-traces.json');
    });
  }

  async #load(): Promise<void> {
    this.all = await this.#workspace.traces.summaries();
    if (this.open && !this.all.some(({ id }) => id === this.open?.id)) await this.followRoute();
    await this.search();
  }

  async #read(summaries: TraceSummary[]): Promise<Trace[]> {
    const bodies = await this.#workspace.traces.bodies(summaries.map(({ id }) => id));
    return summaries.flatMap((summary, index) => {
      const body = bodies[index];
      if (!body) return [];
      const { http: replies } = JSON.parse(body.recordingText ?? '{}') as Fixtures;
      return { ...summary, argumentsText: body.argumentsText, run: JSON.parse(body.runText) as Run, replies };
    });
  }
}
