import { loadCalls } from '../../app/lazy.ts';
import type { SharedTool } from '../../formats/link/link.ts';
import { parseArguments } from '../../schema/arguments-text.ts';
import { formatJson } from '../../schema/json.ts';
import type { Result, JsonObject } from '../../schema/types.ts';
import { draftOf, type Draft } from '../../tool/draft.ts';
import type { Run, Tool } from '../../tool/types.ts';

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

  readonly values: Result<JsonObject, string> = $derived(parseArguments(this.argumentsText));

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
