// The tools of LangChain.js. A config's `context` and `configurable` are the tool's `context`.
import { missing } from '../entry-point/missing.ts';
import type { Fields, Startup } from '../entry-point/startup.ts';
import { isGenerator } from '../generators.ts';
import { asZodSchema } from '../zod/schema.ts';
import { withPrivatePart } from './mcp-result.ts';

type Func = (...values: unknown[]) => unknown;

const TEXT_INPUT = { type: 'object', properties: { input: { type: 'string' } } };

class ToolMessage {
  declare content: unknown;
  declare artifact?: unknown;
  declare status?: string;

  constructor(fields: Fields | string) {
    Object.assign(this, typeof fields === 'string' ? { content: fields } : fields);
  }
}

class Command {
  declare update?: Fields & { messages?: unknown[] };

  constructor(fields: Fields) {
    Object.assign(this, fields);
  }
}

export function langChain(startup: Startup): Fields {
  const { context } = startup;
  const toolCall = { id: 'call_1' };
  const config = {
    context,
    configurable: context,
    state: context,
    toolCall,
    toolCallId: toolCall.id,
    writer: console.log,
  };

  class StructuredTool {
    declare name: string;
    declare description: string;
    declare schema: unknown;
    declare responseFormat?: string;
    declare _call: Func;

    constructor(fields: Fields = {}) {
      if (fields.responseFormat) this.responseFormat = fields.responseFormat as string;
      startup.register({
        handle: this,
        fields: () => ({
          name: this.name,
          description: this.description,
          inputSchema: takesText(this) ? TEXT_INPUT : this.schema,
        }),
        call: async (input: Fields) =>
          outputOf(...(await run(this, takesText(this) ? await parse(this, input) : input))),
      });
    }

    async invoke(given: Fields | string): Promise<unknown> {
      // A script's own trial of a tool would otherwise be repeated, with its effects, in every run.
      if (!startup.isCalling) {
        const reason = `Start-up skipped its own call of the tool ${this.name}.`;
        startup.warn(reason);
        return missing(startup, `${this.name}()`, { kind: 'reply', reason });
      }
      const isCall = typeof given === 'object' && given.type === 'tool_call';
      const [content, artifact] = await run(this, await parse(this, isCall ? (given.args as Fields) : given));
      return isCall
        ? new ToolMessage({ content, artifact, tool_call_id: given.id, name: this.name })
        : content;
    }

    call(given: Fields | string): Promise<unknown> {
      return this.invoke(given);
    }
  }

  class DynamicTool extends StructuredTool {
    constructor({ func, ...fields }: Fields) {
      super();
      Object.assign(this, fields, { func, _call: func });
    }
  }

  function takesText({ schema }: StructuredTool): boolean {
    const { type, _def } = (schema ?? { type: 'string' }) as { type?: string; _def?: Fields };
    return type === 'string' || _def?.typeName === 'ZodString';
  }

  function parse(tool: StructuredTool, given: Fields | string): unknown {
    const value = takesText(tool) && typeof given === 'object' ? given.input : given;
    return asZodSchema(tool.schema)?.parseAsync(value) ?? value;
  }

  /** Gives the content and the artifact. A generator's values are events, and its return value is the result. */
  async function run(tool: StructuredTool, input: unknown): Promise<[unknown, unknown]> {
    let result = await tool._call(input, undefined, config);
    if (isGenerator(result)) {
      let step = await result.next();
      for (; !step.done; step = await result.next()) console.log(step.value);
      result = step.value;
    }
    if (tool.responseFormat !== 'content_and_artifact') return [result, undefined];
    if (Array.isArray(result) && result.length === 2) return result as [unknown, unknown];
    throw new Error('The response format is "content_and_artifact", and the result is not a pair.');
  }

  function outputOf(content: unknown, artifact: unknown): unknown {
    if (content instanceof Command) {
      const { messages = [], ...state } = content.update ?? {};
      Object.assign(context, state);
      return outputOf(messages.findLast((each) => each instanceof ToolMessage) ?? '', artifact);
    }
    if (!(content instanceof ToolMessage))
      return artifact === undefined ? content : withPrivatePart(content, { artifact });
    if (content.status === 'error') throw new Error(String(content.content));
    return outputOf(content.content, content.artifact);
  }

  return {
    StructuredTool,
    Tool: StructuredTool,
    DynamicTool,
    DynamicStructuredTool: DynamicTool,
    tool: (func: Func, fields: Fields) =>
      new DynamicTool({
        description: (fields.schema as Fields | undefined)?.description ?? `${String(fields.name)} tool`,
        ...fields,
        func: (input: unknown) => func(input, config),
      }),
    ToolMessage,
    Command,
    getCurrentTaskInput: () => context,
    getEnvironmentVariable: (name: string) =>
      (globalThis as unknown as { process: { env: Fields } }).process.env[name],
  };
}
