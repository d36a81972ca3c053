import type { Transport } from '@modelcontextprotocol/client';
import type { ServerError } from './server-error.ts';

/** The code of the error that stands in for a response which will never come. It is outside JSON-RPC's own range. */
export const CUT_OFF = -48_700;

export interface ServerTransport extends Transport {
  /** Why it closed by itself. */
  failure: ServerError | undefined;
  /** Closes it, and tells the server. */
  end(): Promise<void>;
  explain?(error: unknown): Promise<ServerError | undefined>;
}
