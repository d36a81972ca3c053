import type { Json, JsonObject, Schema } from '../schema/types.ts';

export type CodeLanguage = 'javascript' | 'typescript' | 'python';
export type Language = CodeLanguage | 'instruction';

export interface Limits {
  timeoutMs: number;
  memoryMb: number;
}

export interface Output {
  name: string;
  type?: string;
  /** Like `tool.output.items[0].id`. */
  path?: string;
  route?: 'agent' | 'artifacts' | 'both';
}

export interface Variable {
  name: string;
  description?: string;
  secret?: boolean;
  required?: boolean;
  default?: Json;
}

export type StoreScope = 'session' | 'user' | 'app';

export interface Store {
  name: string;
  scope?: StoreScope;
  schema?: Schema;
}

/** An answer to a request, kept so that the request need not go out. */
export interface RecordedResponse {
  /** Any method, if left out. */
  method?: string;
  url: string;
  /** It answers only a request with this body. Any body, if left out. */
  requestBody?: Json;
  status?: number;
  headers?: JsonObject;
  /** Text is sent as it is, and anything else as JSON. */
  body?: Json;
  /** In place of `body`, for bytes that are not text. */
  bodyBase64?: string;
}

/** All that a run sees when it is given nothing of the workspace. */
export interface Fixtures {
  context?: JsonObject;
  metadata?: JsonObject;
  env?: JsonObject;
  secrets?: JsonObject;
  memory?: Record<string, JsonObject>;
  http?: RecordedResponse[];
  now?: string;
  seed?: number;
}

/** `fixtures` and `expect` are as the file has them, and are checked when the test runs. */
export interface SavedTest {
  name?: string;
  arguments?: Json;
  fixtures?: JsonObject;
  expect?: JsonObject;
}

/** What the code or the MCP server said when it was last read. Whatever differs from this was written by hand. */
export type ParsedFields = Partial<Pick<Tool, 'description' | 'inputSchema' | 'outputSchema'>>;

/** Text, or bytes that are not text. */
export type FileContent = string | { base64: string };

/** By path from the project's root. */
export type Files = Record<string, FileContent>;

interface LockedPackage {
  /** Of its tarball as npm writes it (`sha512-…`), or the SHA-256 of its wheel in hex. */
  hash: string;
  /** For an npm package: the key of each package that it imports, by the name that it imports it under. */
  dependencies?: Record<string, string>;
}

/** A package's key is `name@version`. */
export interface Lock {
  /** `npm`, or the Python platform that the wheels are for. A lock for another one is not used. */
  platform: string;
  /** The key of each package that the tool itself imports or names. */
  imports: Record<string, string>;
  /** Those of them that were asked for by a tag, such as `next`. */
  tags?: Record<string, string>;
  packages: Record<string, LockedPackage>;
}

/** An MCP server: one with a URL, or a stdio server that the `toolwright` command knows by this name. */
export interface Server {
  /** Its path and query, like a header's value, may hold `${VARIABLE}`. */
  url?: string;
  headers?: Record<string, string>;
  name?: string;
  /** The tool's name on the server. Left out, it is the tool's own. */
  tool?: string;
}

/** The object in a tool file, with `source` as one string. Fields not listed here are carried along. */
export interface Tool {
  formatVersion: 1;
  name: string;
  description?: string;
  inputSchema: Schema;
  outputSchema?: Schema;
  annotations?: JsonObject;
  language?: Language;
  source?: string;
  /** A function of the source or, with no source, `path:name` of a tool or function in one of the files. */
  entry?: string;
  /** For the latter: the file that starts the program, if that is another, or `path:function`. */
  startup?: string;
  files?: Files;
  /** Read it with `serverOf`. */
  server?: Server;
  metadataInputs?: Record<string, string>;
  outputs?: Output[];
  outputInArtifacts?: boolean;
  batch?: boolean;
  limits?: Partial<Limits>;
  variables?: Variable[];
  namespaces?: string[];
  stores?: Store[];
  hosts?: string[];
  packages?: string[];
  lock?: Lock;
  tests?: SavedTest[];
  parsed?: ParsedFields;
}

export type ErrorKind =
  | 'arguments'
  | 'syntax'
  | 'exception'
  | 'timeout'
  | 'memory'
  | 'output'
  | 'cancelled'
  | 'unavailable';

/** A line of the person's own code. */
export interface Place {
  /** The project file that it is in. Absent for the tool's own source. */
  file?: string;
  /** From 1. */
  line: number;
}

export interface StackFrame extends Place {
  /** Of the function. Top-level code is `<module>`. */
  name: string;
  /** How many frames are left out after this one: its own repeats, or the middle of a deep stack. */
  omitted?: number;
}

export interface ErrorCause {
  message: string;
  stack: StackFrame[];
}

export interface RunError extends Partial<Place> {
  kind: ErrorKind;
  message: string;
  /** What a model is told in place of `message`, where the tool's framework hides that. */
  masked?: string;
  /** The frames in the person's own code, innermost first. Only the person sees it, like `causes`. */
  stack?: StackFrame[];
  /** The errors that led to this one, nearest first. */
  causes?: ErrorCause[];
}

export type LogLevel = 'debug' | 'info' | 'warn' | 'error';

/** Its place is the line that wrote it. */
export interface LogEntry extends Partial<Place> {
  /** Milliseconds since 1970. */
  time: number;
  level: LogLevel;
  message: string;
}

export type RequestFailure =
  | 'refused'
  | 'unreachable'
  | 'redirect'
  | 'not-recorded'
  | 'too-large'
  | 'invalid';

/** A request with neither a status nor a failure was aborted, or was still under way when the run ended. */
export interface RequestRecord {
  method: string;
  url: string;
  status?: number;
  /** Absent if it did not go out. */
  durationMs?: number;
  /** A recorded response answered it. */
  isRecorded?: boolean;
  failure?: RequestFailure;
  /** Only in the run of a saved test, like `body`. Names are in lower case. */
  headers?: Record<string, string>;
  body?: Json;
  /** Only in a run that is recorded for a person to read. */
  details?: RequestDetails;
}

/** What the Requests tab shows. The response's body is with the run's recording. */
export interface RequestDetails {
  headers: Record<string, string>;
  /** In bytes. */
  bodySize: number;
  /** Absent if there is none, or if it is not text. */
  body?: string;
  /** `body` is only the start. */
  isClipped?: boolean;
  responseHeaders?: Record<string, string>;
  /** Why there is no response. */
  error?: string;
}

/** As in MCP. `data` and `blob` are base64. */
export type ContentBlock =
  | { type: 'text'; text: string }
  | { type: 'image' | 'audio'; mimeType: string; data: string }
  | { type: 'resource'; resource: { uri: string; mimeType?: string; blob: string } };

export interface Run {
  ok: boolean;
  /** As the code got them, defaults filled. */
  arguments?: Json;
  output?: Json;
  error?: RunError;
  /** Exactly what a model is sent as text. */
  forModel: string;
  /** Present where what is routed to the model holds an image or a file: its text and its files, in order. */
  content?: ContentBlock[];
  artifacts: JsonObject;
  warnings: string[];
  logs: LogEntry[];
  requests: RequestRecord[];
  context: JsonObject;
  memory: JsonObject;
  durationMs: number;
}
