import * as mcpZod from 'zod';
import * as zod3Converter from 'zod-to-json-schema';

export const ErrorCode = {
  InvalidRequest: -32600,
  InvalidParams: -32602,
  MethodNotFound: -32601,
  InternalError: -32603,
};

export class McpError extends Error {
  constructor(code, message) {
    super(message);
    this.code = code;
  }
}

export const ProtocolError = McpError;
export const ProtocolErrorCode = ErrorCode;

const mcpExtra = { requestId: 1, sendNotification: async ({ params }) => console.log(params) };

function valueOfMcpResult({ content = [], structuredContent, isError }) {
  const text = content.flatMap((part) => part.text ?? []).join('\n');
  if (isError) throw new Error(text);
  if (content.every(({ type }) => type === 'text')) return structuredContent ?? text;
  return structuredContent ? { content, structuredContent } : content;
}

export function fromMcpServer(name, ...values) {
  const handler = values.pop();
  const isShape = (value) =>
    typeof value === 'object' && Object.values(value).every((each) => each?.safeParse);
  const options = values.find((value) => typeof value === 'object' && !isShape(value)) ?? {};
  const {
    inputSchema: schema = values.find(isShape),
    description = values.find((value) => typeof value === 'string'),
  } = options;
  const execute = async (input) =>
    valueOfMcpResult(await (schema ? handler(input, mcpExtra) : handler(mcpExtra)));
  return {
    name,
    description,
    inputSchema: Object.keys(schema ?? {}).length > 0 ? schema : mcpZod.object({}),
    execute,
  };
}

export const ListToolsRequestSchema = 'tools/list';
export const CallToolRequestSchema = 'tools/call';
export const zodToJsonSchema = (schema) =>
  schema._zod
    ? mcpZod.toJSONSchema(schema, { io: 'input', unrepresentable: 'any' })
    : zod3Converter.zodToJsonSchema(schema);

const mcpHandlers = {};

export class Server {
  setRequestHandler(method, handler) {
    mcpHandlers[method] = handler;
  }
  async sendLoggingMessage({ data }) {
    console.log(data);
  }
  async connect() {}
  async close() {}
}

export class StdioServerTransport {
  async close() {}
}

export async function listedTools() {
  // Start-up code that nothing awaits may be yet to set the handlers.
  if (!mcpHandlers['tools/call']) await new Promise((resolve) => setTimeout(resolve));
  const { 'tools/list': list, 'tools/call': call } = mcpHandlers;
  if (!list || !call) throw new Error('The code does not set the handlers of its tools when it starts.');
  const { tools } = await list({ params: {} }, mcpExtra);
  return tools.map((listed) => ({
    ...listed,
    // A copy, without the hidden mark that Zod leaves on a JSON Schema.
    inputSchema: { ...listed.inputSchema },
    execute: async (input) =>
      valueOfMcpResult(await call({ params: { name: listed.name, arguments: input } }, mcpExtra)),
  }));
}

export async function listedTool(name) {
  const listed = (await listedTools()).find((each) => each.name === name);
  if (!listed) throw new Error(`The server lists no tool named ${name}.`);
  return listed;
}
