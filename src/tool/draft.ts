import type { Row } from '../schema/rows/row.ts';
import type { Tool } from './types.ts';

export interface MetadataRow {
  name: string;
  key: string;
}

/** What a person typed that the tool cannot hold yet, such as half a schema. Each is gone once it is valid. */
export interface Unfinished {
  name?: string;
  rows?: Row[];
  schemaText?: string;
  /** An AI tool's outputs. */
  outputRows?: Row[];
  metadataRows?: MetadataRow[];
  /** By the store's place in the list. */
  storeSchemas?: (string | null)[];
  /** By the test's place in the list, then by the part of it. */
  testTexts?: (Partial<Record<string, string>> | null)[];
  timeoutMs?: string;
  memoryMb?: string;
}

/** A tool as it is being edited. Where a part is unfinished, `tool` has its last valid value. */
export interface Draft {
  /** Without its files, which are the project's. */
  tool: Tool;
  /** The paths of files that it uses and that its code does not name. */
  attachedFiles?: string[];
  unfinished: Unfinished;
  /** The values in Try it, as JSON text. */
  argumentsText: string;
}

export function draftOf(tool: Tool, argumentsText = '{}'): Draft {
  return { tool, unfinished: {}, argumentsText };
}

export function isUnfinished({ unfinished }: Draft): boolean {
  return Object.values(unfinished).some((part) => part !== undefined);
}

export function named(draft: Draft, name: string): Draft {
  return { ...draft, tool: { ...draft.tool, name } };
}

export function withNameUnfinished(draft: Draft, lastValidName: string): Draft {
  const unfinished = { ...draft.unfinished, name: draft.unfinished.name ?? draft.tool.name };
  return { ...named(draft, lastValidName), unfinished };
}
