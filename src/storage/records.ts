import type { Draft } from '../tool/draft.ts';
import type { Language } from '../tool/types.ts';

/** Where a tool's code came from. Only `written` and `example` count as the person's own. */
export type Provenance =
  { kind: 'written' | 'example' | 'script' | 'paste' } | { kind: 'file'; name: string };

/** What the person has let this tool see. */
export interface Grants {
  variables: string[];
  stores: string[];
  context: string[];
  metadata: string[];
  hosts: string[];
}

/** Identifies one state of a draft: who wrote it, and which of their edits it was. */
export interface Stamp {
  writer: string;
  edit: number;
}

export interface StoredTool {
  /** Never changes, as the name may. */
  id: string;
  draft: Draft;
  stamp: Stamp;
  provenance: Provenance;
  grants: Grants;
  createdAt: number;
  updatedAt: number;
}

/** All that the list reads of a tool. */
export interface Summary {
  id: string;
  name: string;
  description: string;
  language?: Language;
}

const SUMMARY_DESCRIPTION_LENGTH = 300;

/** `crypto.randomUUID` is missing on a host without HTTPS. */
export function newId(): string {
  return Array.from(crypto.getRandomValues(new Uint8Array(8)), (byte) =>
    byte.toString(16).padStart(2, '0'),
  ).join('');
}

export function noGrants(): Grants {
  return { variables: [], stores: [], context: [], metadata: [], hosts: [] };
}

export function newRecord(draft: Draft, provenance: Provenance): StoredTool {
  const [id, now] = [newId(), Date.now()];
  return {
    id,
    draft,
    stamp: { writer: id, edit: 0 },
    provenance,
    grants: noGrants(),
    createdAt: now,
    updatedAt: now,
  };
}

export function summaryOf({ id, draft: { tool } }: StoredTool): Summary {
  const description = tool.description?.slice(0, SUMMARY_DESCRIPTION_LENGTH) ?? '';
  return { id, name: tool.name, description, language: tool.language };
}

export function sameStamp(first: Stamp, second: Stamp): boolean {
  return first.writer === second.writer && first.edit === second.edit;
}
