// What the page and the `toolwright` command say to each other. A hosted copy may be of another version than the command.
import type { HeaderList, HttpRequest } from '../../runtime/http/types.ts';
import type { Json, JsonObject, Result } from '../../schema/types.ts';
import type { RequestFailure } from '../../tool/types.ts';

/** The browser stores tools separately for each origin, so the command's port must not move between starts. */
export const DEFAULT_PORT = 4870;

/** Raise it with any change here that the other side's earlier version would not understand. */
export const PROTOCOL_VERSION = 1;

export const BRIDGE_PATHS = {
  /** A POST with the page's token, if it has one, as its body. The response is a `Hello`. */
  hello: '/bridge/hello',
  /** The rest are WebSockets. A browser can add no header to one, so the token is its subprotocol. */
  page: '/bridge/page',
  pair: '/bridge/pair',
  client: '/bridge/client',
} as const;

export interface Hello {
  version: number;
  /** Absent if the page is not paired. */
  token?: string;
}

/** The command sends a code, and then one of the other two. */
export type PairingMessage = { code: string } | { token: string } | { refusal: string };

/** `granted`: the person allowed this very host. `public`: a redirect or a server's metadata led to it, so it must not be a local one. */
export type Reach = 'granted' | 'public';

export interface ResponseHead {
  status: number;
  statusText: string;
  /** Names are in lower case. Each `set-cookie` stands by itself. */
  headers: HeaderList;
}

export interface RequestProblem {
  failure: RequestFailure;
  message: string;
}

/** How an MCP client starts this installation's `toolwright mcp`. */
export interface Launch {
  command: string;
  args: string[];
  env?: Record<string, string>;
}

export function mcpArguments(port: number): string[] {
  return port === DEFAULT_PORT ? ['mcp'] : ['mcp', '--port', String(port)];
}

/** One `toolwright mcp` process. */
export interface LiveClient {
  id: string;
  /** As the MCP client calls itself, once it has. */
  name?: string;
  connectedAt: number;
}

export interface LiveOffer {
  /** When the person turned the live server on. It tells projects apart, and the latest wins. */
  since: number;
  /** The person chose this tab among those of its project. */
  isChosen: boolean;
  /** Where to send the person when no page is open. */
  pageUrl: string;
}

export interface LiveStatus {
  /** `standby`: another tab of the project answers. `replaced`: another project was turned on later. */
  role: 'serving' | 'standby' | 'replaced';
  clients: LiveClient[];
}

/** An MCP client's `tools/call`. */
export interface ToolCall {
  name: string;
  argumentsText: string;
  /** Why the arguments cannot be trusted to be as they were sent. */
  argumentsError?: string;
  meta: JsonObject;
}

/** What the page asks of the command. It chooses each `id`. Bytes travel as base64. */
export interface CommandFunctions {
  request(
    id: number,
    request: Omit<HttpRequest, 'body'> & { body?: string },
    reach: Reach,
  ): Promise<Result<ResponseHead, RequestProblem>>;
  /** The next piece of the response's body, or `null` at its end. */
  readBody(id: number): Promise<string | null>;
  abortRequest(id: number): void;
  serverNames(): Promise<string[]>;
  openServer(id: number, name: string): Promise<void>;
  sendToServer(id: number, message: Json): void;
  closeServer(id: number): void;
  launch(): Launch;
  /** `null` turns the live server off. */
  offerTools(offer: LiveOffer | null): void;
  toolsChanged(): void;
  unpair(): void;
}

/** What the command asks of the page. */
export interface PageFunctions {
  serverMessage(id: number, message: Json): void;
  serverClosed(id: number, reason: string): void;
  liveStatus(status: LiveStatus): void;
  listTools(): Promise<object[]>;
  /** An error means that the request was wrong. A tool's failure is a result. */
  callTool(id: number, client: LiveClient, call: ToolCall): Promise<Result<object, string>>;
  cancelCall(id: number): void;
  ping(): void;
}
