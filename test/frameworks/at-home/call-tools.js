// Calls a module's `tools` as its real framework does. Reads the calls from stdin, and prints JSON.
import { ToolInputParsingException } from '@langchain/core/tools';
import { convertToOpenAITool } from '@langchain/core/utils/function_calling';
import { ModelBehaviorError, RunContext } from '@openai/agents';
import { asSchema, generateText, stepCountIs } from 'ai';
import { MockLanguageModelV3 } from 'ai/test';
import { json } from 'node:stream/consumers';

const langChain = {
  define: (tools) => tools.map((tool) => convertToOpenAITool(tool).function),
  call: (tools, name, args) =>
    tools
      .find((tool) => tool.name === name)
      .invoke({ type: 'tool_call', id: '1', name, args })
      .then(
        ({ content }) => ({ sent: content }),
        (error) => (error instanceof ToolInputParsingException ? 'refused' : 'failed'),
      ),
};

const agents = {
  define: (tools) => tools,
  call: (tools, name, values) =>
    tools
      .find((tool) => tool.name === name)
      .invoke(new RunContext(), JSON.stringify(values))
      .then(
        (sent) => ({ sent }),
        (error) => (error instanceof ModelBehaviorError ? 'refused' : 'failed'),
      ),
};

const aiSdk = {
  define: (tools) =>
    Object.entries(tools).map(([name, { description, inputSchema }]) => ({
      name,
      description,
      parameters: asSchema(inputSchema).jsonSchema,
    })),
  async call(tools, toolName, values) {
    const content = [{ type: 'tool-call', toolCallId: '1', toolName, input: JSON.stringify(values) }];
    const usage = { inputTokens: {}, outputTokens: {} };
    const doGenerate = { content, finishReason: { unified: 'tool-calls' }, usage, warnings: [] };
    const model = new MockLanguageModelV3({ doGenerate });
    const { toolCalls, response } = await generateText({
      model,
      tools,
      prompt: 'Go.',
      stopWhen: stepCountIs(1),
    });
    if (toolCalls[0].invalid) return 'refused';
    const { type, value } = response.messages.at(-1).content[0].output;
    return type.startsWith('error') ? 'failed' : { sent: value };
  },
};

const [file] = process.argv.slice(2);
const framework = { 'with-langchain.js': langChain, 'with-agents.js': agents, 'with-ai.js': aiSdk }[file];
const { tools } = await import(`./${file}`);
const outcomes = [];
for (const [name, values] of await json(process.stdin))
  outcomes.push(await framework.call(tools, name, values));
console.log(JSON.stringify({ definitions: framework.define(tools), outcomes }));
