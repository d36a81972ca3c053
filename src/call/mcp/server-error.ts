export type ServerFailure =
  /** The server wants credentials, or other ones. */
  | 'sign-in'
  /** It is there, and the browser may not read its responses. */
  | 'cors'
  /** Something answers, but no MCP server. */
  | 'wrong-url'
  | 'redirect'
  | 'unreachable'
  /** A stdio server, with no `toolwright` command to start it. */
  | 'no-bridge'
  /** It has forgotten the session, and so did not act on the request. */
  | 'session-ended'
  | 'other';

/** Why a server could not be used, in words for the person. */
export class ServerError extends Error {
  readonly failure: ServerFailure;

  constructor(failure: ServerFailure, message: string) {
    super(message);
    this.failure = failure;
  }
}
