// What `toolwright mcp` and the process that has the port say to each other.
import type { ToolCall, LiveClient } from '../../../call/network/bridge-protocol.ts';
import type { Result } from '../../../schema/types.ts';

/** In the state folder. It holds the token, which is new each time that a process takes the port. */
export const clientFileOf = (port: number): string => `bridge-${port}.json`;

/** The code with which sockets close when the port is about to be taken by a `toolwright` that has a terminal. */
export const HANDED_OVER = 4001;

export interface HostFunctions {
  /** Again once the client's name is known. */
  introduce(client: LiveClient): void;
  /** The host reads the file itself, so no message ever names a program. */
  addServers(path: string): void;
  listTools(): Promise<object[]>;
  callTool(id: number, call: ToolCall): Promise<Result<object, string>>;
  cancelCall(id: number): void;
  ping(): void;
  /** False if the host keeps the port. */
  handOver(): boolean;
}

export interface ClientFunctions {
  toolsChanged(): void;
}
