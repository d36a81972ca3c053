import { parseArguments } from '../tool/arguments-text.ts';
import { formatJson } from '../tool/json.ts';
import type { Attempt, JsonObject, LogEntry, Run } from '../tool/types.ts';
import { loadCalls } from './lazy.ts';
import type { SavedDraft } from './saved-draft.svelte.ts';

const LIVE_LOG_INTERVAL_MS = 100;

/** Try it: the values to call one tool with, and its latest run. */
export class Trial {
  view = $state<'form' | 'json'>('form');
  /** The run, and the source that it ran, to which its line number belongs. */
  latest = $state.raw<{ run: Run; source: string | undefined }>();
  /** The logs of the run that is under way. */
  liveLogs = $state.raw<LogEntry[]>([]);
  #controller = $state.raw<AbortController>();
  readonly #saved: SavedDraft;

  constructor(saved: SavedDraft) {
    this.#saved = saved;
  }

  readonly text: string = $derived.by(() => this.#saved.draft.argumentsText);
  readonly values: Attempt<JsonObject, string> = $derived(parseArguments(this.text));

  /** The code has been edited since the latest run. */
  get isOutdated(): boolean {
    return this.latest !== undefined && this.latest.source !== this.#saved.tool.source;
  }

  get isRunning(): boolean {
    return this.#controller !== undefined;
  }

  setText(text: string): void {
    this.#saved.edit({}, {}, text);
  }

  setValues(values: JsonObject): void {
    this.setText(formatJson(values));
  }

  async run(): Promise<void> {
    if (this.#controller) return;
    const { signal } = (this.#controller = new AbortController());
    const { tool } = this.#saved;
    const logs: LogEntry[] = [];
    this.liveLogs = [];
    // A flood of logs must not redraw the page for each line.
    const showLogs = setInterval(
      () => logs.length > this.liveLogs.length && (this.liveLogs = [...logs]),
      LIVE_LOG_INTERVAL_MS,
    );
    try {
      const { call, emptyEnvironment } = await loadCalls();
      const run = await call(tool, this.text, emptyEnvironment(), {
        signal,
        onLog: (entry) => logs.push(entry),
      });
      this.latest = { run, source: tool.source };
    } finally {
      clearInterval(showLogs);
      this.#controller = undefined;
    }
  }

  stop(): void {
    this.#controller?.abort();
  }
}
