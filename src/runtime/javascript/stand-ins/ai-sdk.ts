// The Vercel AI SDK. A call's `experimental_context` is the tool's `context`.
import { OF_FRAMEWORK, missing, replyAt } from '../entry-point/missing.ts';
import type { Fields, Startup } from '../entry-point/startup.ts';
import { lastYielded } from '../generators.ts';
import { withPrivatePart } from './mcp-result.ts';

interface ModelOutput {
  type: string;
  value: unknown;
}

interface Tool extends Fields {
  execute?: (input: unknown, options: object) => unknown;
  toModelOutput?: (given: unknown) => ModelOutput | Promise<ModelOutput>;
}

type Validation = { success: true; value: unknown } | { success: false; error: Error };

export function aiSdk(startup: Startup): Fields {
  const { context } = startup;
  const options = { toolCallId: 'call_1', messages: [], context, experimental_context: context };

  function tool(definition: Tool): Tool {
    async function call(input: unknown): Promise<unknown> {
      const output = await lastYielded(await definition.execute?.(input, options));
      return definition.toModelOutput ? shownToModel(definition, input, output) : output;
    }
    const fields = { ...definition, name: undefined, id: undefined };
    startup.register({ handle: definition, fields: () => fields, call: definition.execute && call });
    return definition;
  }

  /** A model knows each tool by its key. */
  function nameTools({ tools = {} }: { tools?: Record<string, Tool> } = {}): void {
    for (const [key, value] of Object.entries(tools)) {
      if (typeof value !== 'object') continue;
      const find = (): Startup['tools'][number] | undefined =>
        startup.tools.findLast(({ handle }) => handle === value);
      if (!find()) tool(value);
      find()?.holders.unshift(key);
    }
  }

  const callingModel = (name: string) => (settings: Fields) => {
    nameTools(settings);
    return missing(startup, `${name}()`, replyAt(startup, name), { isResult: true });
  };

  function Agent(settings: Fields): object {
    nameTools(settings);
    return missing(startup, 'Agent', OF_FRAMEWORK);
  }

  return {
    tool,
    dynamicTool: tool,
    zodSchema: (schema: unknown) => schema,
    jsonSchema,
    generateText: callingModel('generateText'),
    streamText: callingModel('streamText'),
    ToolLoopAgent: Agent,
    Experimental_Agent: Agent,
    createUIMessageStream: ({ execute }: { execute: (given: object) => unknown }) => {
      startup.started(execute({ writer: { write: console.log, merge: () => undefined } }));
      return missing(startup, 'createUIMessageStream()', OF_FRAMEWORK);
    },
    generateId: () => Math.random().toString(36).slice(2).padEnd(16, '0'),
  };
}

/** With a check of its own, it is a Standard Schema. */
function jsonSchema(
  schema: object,
  { validate }: { validate?: (value: unknown) => Validation } = {},
): object {
  if (!validate) return schema;
  async function check(value: unknown): Promise<object> {
    const checked = await Promise.resolve(validate?.(value));
    return checked?.success ? checked : { issues: [checked?.error] };
  }
  return { '~standard': { validate: check, jsonSchema: { input: () => schema } } };
}

async function shownToModel({ toModelOutput }: Tool, input: unknown, output: unknown): Promise<unknown> {
  // Before version 6, it took the output itself.
  const takesOptions = /^[^{]*\(\s*\{[^}]*\boutput\b/.test(String(toModelOutput));
  const { type, value } =
    (await toModelOutput?.(takesOptions ? { toolCallId: 'call_1', input, output } : output)) ?? {};
  if (type?.startsWith('error')) throw new Error(typeof value === 'string' ? value : JSON.stringify(value));
  if (type !== 'content') return withPrivatePart(value, { output });
  const content = (value as Fields[]).map(({ text, data, mediaType: mimeType }) =>
    text === undefined
      ? { type: 'resource', resource: { uri: 'file:///file', mimeType, blob: data } }
      : { type: 'text', text },
  );
  return { content, _meta: { output } };
}
