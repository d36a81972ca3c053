// Both versions of the MCP SDK, and the Claude Agent SDK, whose `tool` takes what `McpServer.tool` takes.
import { OF_FRAMEWORK, missing, partial } from '../entry-point/missing.ts';
import { currentPlaces, type Fields, type Startup } from '../entry-point/startup.ts';
import { asZodSchema } from '../zod/schema.ts';
import { outputOf, type McpResult } from './mcp-result.ts';

type Handler = (...values: unknown[]) => Promise<McpResult & { tools?: Fields[]; nextCursor?: string }>;

const ERROR_CODES = {
  InvalidRequest: -32600,
  MethodNotFound: -32601,
  InvalidParams: -32602,
  InternalError: -32603,
};

const PROTOCOL_VERSIONS = ['2025-11-25', '2025-06-18', '2025-03-26', '2024-11-05', '2024-10-07'];

/** They serve no tool, or tell a client of a change. */
const WITHOUT_EFFECT =
  'close registerCapabilities setNotificationHandler removeRequestHandler sendToolListChanged sendResourceListChanged sendResourceUpdated sendPromptListChanged';

class McpError extends Error {
  readonly code: number;
  readonly data: unknown;

  constructor(code: number, message: string, data?: unknown) {
    super(`MCP error ${code}: ${message}`);
    this.code = code;
    this.data = data;
  }
}

const log = async (...values: unknown[]): Promise<void> => await Promise.resolve(console.log(...values));
const logNotification = ({ params }: Fields): Promise<void> => log(params);

export function mcpSdk(startup: Startup): Fields {
  function requestContext(): object {
    const common = { signal: new AbortController().signal, _meta: undefined };
    const mcpReq = partial(startup, 'mcpReq', { ...common, id: 1, log, notify: logNotification });
    const absent = { sessionId: undefined, authInfo: undefined, requestInfo: undefined, http: undefined };
    return partial(startup, 'extra', {
      ...common,
      ...absent,
      requestId: 1,
      mcpReq,
      sendNotification: logNotification,
    });
  }

  class Connected {
    constructor() {
      for (const name of WITHOUT_EFFECT.split(' '))
        if (!(name in this)) Object.assign(this, { [name]: () => Promise.resolve() });
    }

    connect(): Promise<void> {
      startup.serve();
      return Promise.resolve();
    }

    sendLoggingMessage({ data }: Fields): Promise<void> {
      return log(data);
    }

    isConnected(): boolean {
      return true;
    }
  }

  class Server extends Connected {
    notification = logNotification;
    transport = undefined;
    onclose = undefined;
    onerror = undefined;
    oninitialized = undefined;
    private readonly handlers: Record<string, Handler | undefined> = {};

    constructor() {
      super();
      // A subclass has fields of its own, which may be unset.
      return new.target === Server ? partial(startup, 'Server', this) : this;
    }

    getClientCapabilities(): object {
      return {};
    }

    getClientVersion(): object {
      return { name: 'toolwright', version: '1' };
    }

    setRequestHandler(method: unknown, handler: Handler): void {
      if (method !== 'tools/list' && method !== 'tools/call') return;
      this.handlers[method] = handler;
      const places = currentPlaces();
      if (method === 'tools/list') startup.listers.push(() => this.list(handler, places));
    }

    private async list(
      handler: Handler,
      places: ReturnType<typeof currentPlaces>,
      cursor?: string,
    ): Promise<void> {
      const { tools = [], nextCursor } = await handler(
        { method: 'tools/list', params: { cursor } },
        requestContext(),
      );
      for (const listed of tools) {
        // A copy, without the hidden mark that Zod leaves on a JSON Schema.
        const fields = { ...listed, inputSchema: { ...(listed.inputSchema as object) } };
        startup.register({ fields: () => fields, call: (input) => this.answer(listed.name, input) }, places);
      }
      if (nextCursor !== undefined) await this.list(handler, places, nextCursor);
    }

    private async answer(name: unknown, input: unknown): Promise<unknown> {
      const handler = this.handlers['tools/call'];
      if (!handler) throw new Error('The server lists its tools, but sets no handler that calls them.');
      return outputOf(
        await handler({ method: 'tools/call', params: { name, arguments: input } }, requestContext()),
      );
    }
  }

  function registerTool(name: string, config: Fields, callback: Handler): object {
    const fields: Fields = { ...config, name, callback };
    async function call(input: unknown): Promise<unknown> {
      if (fields.enabled === false) startup.refuse('The code has disabled this tool.');
      const handler = fields.callback as Handler;
      const result = await (fields.inputSchema
        ? handler(input, requestContext())
        : handler(requestContext()));
      const output = outputOf(result);
      if (!result.isError) await checkOutput(fields.outputSchema, result.structuredContent);
      return output;
    }
    const tool = startup.register({ fields: () => fields, call });
    const update = ({ paramsSchema = fields.inputSchema, ...changes }: Fields): void =>
      void Object.assign(fields, changes, { inputSchema: paramsSchema });
    const remove = (): void => void startup.tools.splice(startup.tools.indexOf(tool) >>> 0, 1);
    const [enable, disable] = [true, false].map((enabled) => (): void => update({ enabled }));
    return { name, update, remove, disable, enable, handler: callback };
  }

  /** `tool(name, description?, shape?, annotations?, handler)` */
  function tool(name: string, ...values: unknown[]): object {
    const handler = values.pop() as Handler;
    const description = typeof values[0] === 'string' ? values.shift() : undefined;
    const [first] = values as (Fields | undefined)[];
    const hasShape = first && (Object.keys(first).length === 0 || asZodSchema(first));
    const inputSchema = hasShape ? values.shift() : undefined;
    const options = values[0] as Fields | undefined;
    return registerTool(
      name,
      { description, inputSchema, annotations: options?.annotations ?? options },
      handler,
    );
  }

  class McpServer extends Connected {
    readonly server = new Server();

    constructor() {
      super();
      return new.target === McpServer ? partial(startup, 'McpServer', this) : this;
    }
  }
  const servesNoTool = (): unknown => missing(startup, 'a resource or prompt', OF_FRAMEWORK);
  const others = ['resource', 'registerResource', 'prompt', 'registerPrompt'].map((name) => [
    name,
    servesNoTool,
  ]);
  Object.assign(McpServer.prototype, { tool, registerTool }, Object.fromEntries(others));
  startup.isServer = true;

  function serve(factory: (context: object) => unknown): unknown {
    startup.started(Promise.resolve(factory({ era: 'modern' })).then(() => startup.serve()));
    return missing(startup, 'the handler', OF_FRAMEWORK);
  }

  return {
    McpServer,
    Server,
    tool,
    serveStdio: serve,
    createMcpHandler: serve,
    LATEST_PROTOCOL_VERSION: PROTOCOL_VERSIONS[0],
    SUPPORTED_PROTOCOL_VERSIONS: PROTOCOL_VERSIONS,
    fromJsonSchema: (schema: unknown) => schema,
    ListToolsRequestSchema: 'tools/list',
    CallToolRequestSchema: 'tools/call',
    McpError,
    ProtocolError: McpError,
    ErrorCode: ERROR_CODES,
    ProtocolErrorCode: ERROR_CODES,
  };
}

/** Vercel's package of that name hands its callback a server. */
export function mcpHandler(startup: Startup): Fields {
  const { McpServer, createMcpHandler } = mcpSdk(startup) as {
    McpServer: new () => object;
    createMcpHandler: (factory: () => unknown) => unknown;
  };
  return {
    createMcpHandler: (register: (server: object) => unknown) =>
      createMcpHandler(() => register(new McpServer())),
  };
}

async function checkOutput(outputSchema: unknown, structuredContent: unknown): Promise<void> {
  if (!outputSchema) return;
  if (structuredContent === undefined)
    throw new Error('The tool has an output schema, and its result has no structured content.');
  const checked = await asZodSchema(outputSchema)?.safeParseAsync(structuredContent);
  if (checked?.error)
    throw new Error(`The structured content does not fit the output schema: ${checked.error.message}`);
}
