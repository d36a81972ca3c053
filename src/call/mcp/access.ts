// What whoever makes a call lends to the MCP client.
import type { Json, JsonObject, Schema } from '../../schema/types.ts';

/** A server's request for input: a form to fill in, or a page to open. */
export type InputRequest = { host: string; message: string } & ({ schema: Schema } | { url: string });

export interface InputAnswer {
  action: 'accept' | 'decline' | 'cancel';
  content?: JsonObject;
}

/** The person's OAuth sign-ins, by the server's URL as the tool has it. */
export interface SignIns {
  tokenFor(url: string): string | undefined;
  /** Hears of each refusal, whose `WWW-Authenticate` says where to sign in, and for what. */
  noteRefusal(url: string, response: Response): void;
  /** Gets a new token in place of one that was refused. False if the person has to sign in. */
  renew(url: string, refusedToken: string | undefined): Promise<boolean>;
}

export interface ServerAccess {
  /** Calls that have the same object here share their connections. */
  signIns?: SignIns;
  /** Asked before a tool that the server does not mark read-only. Without it, nobody is asked. */
  confirm?(values: Json, signal: AbortSignal): Promise<boolean>;
  /** Without it, a request for input is cancelled. */
  askForInput?(request: InputRequest, signal: AbortSignal): Promise<InputAnswer>;
}
