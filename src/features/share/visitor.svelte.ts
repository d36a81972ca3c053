import { loadCalls } from '../../app/lazy.ts';
import { Task } from '../../app/task.svelte.ts';
import type { Exchange } from '../../call/network/broker.ts';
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
  readonly task = new Task<{ run: Run; argumentsText: string }>();

  constructor({ tool, arguments: values = {} }: SharedTool) {
    this.tool = tool;
    this.setValues(values);
  }

  readonly values: Result<JsonObject, string> = $derived(parseArguments(this.argumentsText));

  get isOutdated(): boolean {
    return this.task.value !== undefined && this.task.value.argumentsText !== this.argumentsText;
  }

  get draft(): Draft {
    return draftOf(this.tool, this.argumentsText);
  }

  setValues(values: JsonObject): void {
    this.argumentsText = formatJson(values);
  }

  run(): Promise<void> {
    const { tool, argumentsText } = this;
    return this.task.run(async (signal) => {
      const { call, emptyEnvironment, withRequestDetails } = await loadCalls();
      const exchanges: Exchange[] = [];
      const onExchange = (exchange: Exchange): void => void exchanges.push(exchange);
      const run = await call(tool, argumentsText, emptyEnvironment(), { signal, onExchange });
      // A visitor's run has no secrets.
      return { run: withRequestDetails(run, exchanges, (value) => value), argumentsText };
    });
  }
}
