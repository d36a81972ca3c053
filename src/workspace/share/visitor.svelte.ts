import type { SharedTool } from '../../formats/link/link.ts';
import { parseArguments } from '../../tool/arguments-text.ts';
import { draftOf, type Draft } from '../../tool/draft.ts';
import { formatJson } from '../../tool/json.ts';
import type { Attempt, JsonObject, Run, Tool } from '../../tool/types.ts';
import { loadCalls } from '../lazy.ts';

/** A tool from a link. It is not stored, and its runs get nothing of the workspace and leave nothing in it. */
export class Visitor {
  readonly tool: Tool;
  view = $state<'form' | 'json'>('form');
  argumentsText = $state('{}');
  latest = $state.raw<Run>();
  #controller = $state.raw<AbortController>();

  constructor({ tool, arguments: values = {} }: SharedTool) {
    this.tool = tool;
    this.setValues(values);
  }

  readonly values: Attempt<JsonObject, string> = $derived(parseArguments(this.argumentsText));

  get isRunning(): boolean {
    return this.#controller !== undefined;
  }

  get draft(): Draft {
    return draftOf(this.tool, this.argumentsText);
  }

  setValues(values: JsonObject): void {
    this.argumentsText = formatJson(values);
  }

  async run(): Promise<void> {
    const { signal } = (this.#controller = new AbortController());
    try {
      const { call, emptyEnvironment } = await loadCalls();
      this.latest = await call(this.tool, this.argumentsText, emptyEnvironment(), { signal });
    } finally {
      this.#controller = undefined;
    }
  }

  stop(): void {
    this.#controller?.abort();
  }
}
