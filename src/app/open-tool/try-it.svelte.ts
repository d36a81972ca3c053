import { parseArguments } from '../../schema/arguments-text.ts';
import { formatJson } from '../../schema/json.ts';
import type { Result, JsonObject } from '../../schema/types.ts';
import { looksSecret } from '../../tool/credentials.ts';
import { variablesNeeded } from '../../tool/env-reads.ts';
import { codeOf } from '../../tool/files.ts';
import { serverOf, variablesOf } from '../../tool/server.ts';
import { areAlike } from '../../tool/traits.ts';
import type { LogEntry, Tool, Variable } from '../../tool/types.ts';
import { loadCalls } from '../lazy.ts';
import { variablesInReach, withMarkedSecrets } from '../run/access.ts';
import type { DetachedCall, WorkspaceRun } from '../run/runner.ts';
import type { RunServices } from '../run/services.ts';
import type { SavedDraft } from '../store/saved-draft.svelte.ts';
import { Task } from '../task.svelte.ts';
import { HostsEditor } from './hosts-editor.ts';

const LIVE_LOG_INTERVAL_MS = 100;

/** Try it: the values to call one tool with, and its latest run. */
export class TryIt {
  view = $state<'form' | 'json'>('form');
  /** It gives the run and what it was made with. Its progress is the logs so far. */
  readonly task = new Task<WorkspaceRun & { tool: Tool; argumentsText: string }, LogEntry[]>();
  readonly #saved: SavedDraft;
  readonly #services: RunServices;

  constructor(saved: SavedDraft, services: RunServices) {
    this.#saved = saved;
    this.#services = services;
  }

  readonly text: string = $derived.by(() => this.#saved.draft.argumentsText);
  readonly values: Result<JsonObject, string> = $derived(parseArguments(this.text));

  /** Variables that the tool declares or its code reads, and that have neither a value nor a default. */
  readonly missingVariables: Variable[] = $derived.by(() => {
    const { tool } = this.#saved;
    const reachable = variablesInReach(tool, this.#services.data.variables);
    const { variables = [] } = tool;
    const undeclared = [
      ...variablesNeeded(tool.language === 'instruction' ? '' : codeOf(tool)),
      ...variablesOf(serverOf(tool)),
    ]
      .filter((name) => !variables.some((variable) => variable.name === name))
      .map((name): Variable => ({ name, secret: looksSecret(name) }));
    const missing = [...variables, ...undeclared].filter(
      (variable) =>
        variable.name && !reachable.has(variable.name) && (variable.secret || variable.default === undefined),
    );
    // A restore or a new tab leaves a secret without its value, and it is still one.
    return withMarkedSecrets(missing, this.#services.data.variables);
  });

  /** The tool or the arguments have been edited since the latest run, in a way that could change the result. */
  get isOutdated(): boolean {
    const ran = this.task.value;
    if (!ran) return false;
    const isSameTool = areAlike({ ...ran.tool, tests: [] }, { ...this.#saved.tool, tests: [] }, 'tested');
    return !isSameTool || ran.argumentsText !== this.text;
  }

  setText(text: string): void {
    this.#saved.edit({}, {}, text);
  }

  setValues(values: JsonObject): void {
    this.setText(formatJson(values));
  }

  /** `before` may still change the tool and its values, and counts as part of the run. */
  run(before: (signal: AbortSignal) => Promise<void>): Promise<void> {
    return this.task.run(async (signal, report) => {
      const logs: LogEntry[] = [];
      // A flood of logs must not redraw the page for each line.
      const showLogs = setInterval(
        () => logs.length > (this.task.progress?.length ?? 0) && report([...logs]),
        LIVE_LOG_INTERVAL_MS,
      );
      try {
        await Promise.race([
          before(signal),
          new Promise((stopped) => signal.addEventListener('abort', stopped)),
        ]);
        const { runInWorkspace } = await loadCalls();
        const { id: toolId, tool, provenance, grants, versionInDraft: version } = this.#saved;
        const request = { toolId, tool, provenance, grants, version, argumentsText: this.text, signal };
        const result = await runInWorkspace(
          { ...request, caller: 'Try it', onLog: (entry) => logs.push(entry) },
          this.#services,
        );
        this.#declareHosts(result);
        return { ...result, tool, argumentsText: request.argumentsText };
      } finally {
        clearInterval(showLogs);
      }
    });
  }

  /** For many calls of the tool as it now stands, none of which changes the workspace. */
  async detachedCaller(): Promise<DetachedCall> {
    const { id: toolId, tool, provenance, grants } = this.#saved;
    return (await loadCalls()).detachedCaller({ toolId, tool, provenance, grants }, this.#services);
  }

  /** So that whoever gets the tool is asked for them. A host that came in an argument is no part of the tool. */
  #declareHosts({ exchanges }: WorkspaceRun): void {
    const { tool, status } = this.#saved;
    const reached = exchanges.flatMap(({ record, request }) =>
      record.durationMs === undefined ? [] : new URL(request.url).host,
    );
    if (status !== 'archived')
      new HostsEditor(this.#saved).declare(reached.filter((host) => codeOf(tool).includes(host)));
  }
}
