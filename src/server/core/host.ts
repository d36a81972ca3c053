/** A checker validates and compiles, and lasts. A tool's process makes one run. */
type Role = 'checker' | 'tool';

export interface ProcessRequest {
  role: Role;
  memoryMb?: number;
  /** All that it inherits of the server's. */
  environment: Record<string, string>;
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
  environment: Record<string, string>;
  toolFiles: () => string[];
  /** `null` if there is no such file. */
  readFile: (path: string) => string | null;
  /** All of it or nothing, by way of `<path>.tmp`. Only one process may write at a time. */
  writeFile: (path: string, text: string) => void;
  /**
   * Has the system lock `<path>.lock`, so that the lock ends with the process, and removes what a killed writer left.
   * Gives the function that unlocks it, or nothing if another process holds it.
   */
  tryLock: (path: string) => Promise<(() => void) | undefined>;
  /** 128 random bits in hex, which also serve as a key. */
  randomId: () => string;
  /** AES-GCM: the nonce, the encrypted text and the tag, in base64url. */
  encrypt: (key: string, text: string) => string;
  /** `null` if the token was not made with this key. */
  decrypt: (key: string, token: string) => string | null;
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
