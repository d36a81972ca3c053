/** A checker validates and compiles, and lasts. A tool's process makes one run. */
type Role = 'checker' | 'tool';

export interface ProcessRequest {
  role: Role;
  memoryMb?: number;
  /** Hears each line that the process writes. */
  onLine: (line: string) => void;
  onExit: (cause: string) => void;
}

export interface Process {
  send: (line: string) => void;
  stop: () => void;
}

/** What Node or Python lends the rules. A relative path starts at the server's folder. */
export interface Host {
  runs: 'javascript' | 'python';
  /** Requests are answered from fixtures, and none goes out. */
  isTesting: boolean;
  environment: Record<string, string | undefined>;
  toolFiles: () => string[];
  /** `null` if there is no such file. */
  readFile: (path: string) => string | null;
  /** All of it or nothing. */
  writeFile: (path: string, text: string) => void;
  /** Never to stdout, which belongs to the protocol. */
  log: (line: string) => void;
  start: (request: ProcessRequest) => Process;
}

export let host: Host;

export function useHost(given: Host): void {
  host = given;
}

/** The cause of an exit, when the process passed its memory limit. */
export const OUT_OF_HEAP = 'It ran out of memory.';
