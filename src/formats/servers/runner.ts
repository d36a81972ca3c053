/** The fixed part of an exported server, as node/server-runners.ts builds it. */
export interface Runner {
  /** Text by path. */
  files: Record<string, string>;
  /** The licence texts of the code in `files`. */
  notices: string;
  /** Exact versions by package. */
  dependencies: Record<string, string>;
}
