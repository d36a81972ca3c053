export type Json = null | boolean | number | string | Json[] | JsonObject;
export interface JsonObject {
  [key: string]: Json;
}

/** A JSON Schema as a person wrote it: any keyword may hold anything until the validator has seen it. */
export type Schema = JsonObject;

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

/** The object in a tool file, with `source` as one string. Fields not listed here are carried along. */
export interface Tool {
  formatVersion: 1;
  name: string;
  description?: string;
  inputSchema: Schema;
  outputSchema?: Schema;
  language?: Language;
  source?: string;
  entry?: string;
  metadataInputs?: Record<string, string>;
  outputs?: Output[];
  outputInArtifacts?: boolean;
  limits?: Partial<Limits>;
  variables?: Variable[];
  namespaces?: string[];
  stores?: Store[];
  hosts?: string[];
}

export type ErrorKind =
  'arguments' | 'syntax' | 'exception' | 'timeout' | 'memory' | 'output' | 'cancelled' | 'unavailable';

export interface RunError {
  kind: ErrorKind;
  message: string;
  /** In the tool's own source, from 1. */
  line?: number;
}

export type LogLevel = 'debug' | 'info' | 'warn' | 'error';

export interface LogEntry {
  /** Milliseconds since 1970. */
  time: number;
  level: LogLevel;
  message: string;
}

export interface Run {
  ok: boolean;
  /** As the code got them, defaults filled. */
  arguments?: Json;
  output?: Json;
  error?: RunError;
  /** Exactly what a model is sent. */
  forModel: string;
  artifacts: JsonObject;
  warnings: string[];
  logs: LogEntry[];
  requests: { method: string; url: string; status?: number }[];
  context: JsonObject;
  memory: JsonObject;
  durationMs: number;
}

/** A failure that is the tool's or the person's, and so is a value and not an exception. */
export type Attempt<Value, Failure = RunError> = { ok: true; value: Value } | { ok: false; error: Failure };
