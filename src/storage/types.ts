// The stored records, but for those of tools.
import type { JsonObject } from '../schema/types.ts';
import type { ErrorKind, FileContent, StoreScope } from '../tool/types.ts';

export interface StoredContent {
  hash: string;
  content: FileContent;
}

export interface StoredFile extends StoredContent {
  path: string;
  /** It came with an import or a link. An edit does not make it the person's own. */
  isFromOutside?: boolean;
  /** The tab that last edited it. */
  writer?: string;
}

export interface StoredVariable {
  namespace: string;
  name: string;
  value: string;
  secret: boolean;
}

/** `owner` is the session or the user whose store it is, and empty for the app's. */
export interface MemoryAddress {
  scope: StoreScope;
  owner: string;
  name: string;
}

export interface StoredMemory extends MemoryAddress {
  record: JsonObject;
}

/** What Try it stands in for. The texts are JSON as typed, and so may be unfinished. */
export interface Conversation {
  sessionId: string;
  metadataText: string;
  contextText: string;
}

/** Identifies one state of a document. States with the same `writer` and `base` each build on the one before. */
export interface Revision {
  id: string;
  writer: string;
  /** The id of someone else's state from which the writer started. */
  base?: string;
}

/** Plain JSON, so that a backup can hold it. */
export interface StoredDocument {
  id: string;
  name?: string;
  /** An edit keeps that of the state which it was made from, until it is stored. */
  revision?: Revision;
}

export interface TraceSummary {
  id: number;
  time: number;
  toolId: string;
  toolName: string;
  /** The published version that the code was, if it was one. */
  version?: number;
  caller: string;
  /** The arguments are as a model sends them, which for a batch tool is a list. */
  isFromModel?: boolean;
  outcome: 'ok' | ErrorKind;
  durationMs: number;
  size: number;
}

/** Kept as text, which is quicker to store and to search than objects are. */
export interface TraceBody {
  id: number;
  /** As sent. Absent if it was too large to keep. */
  argumentsText?: string;
  runText: string;
  /** The fixtures with which the run can be made again. Absent if they were too large to keep. */
  recordingText?: string;
}
