import type { Draft } from '../tool/draft.ts';
import type { Server } from '../tool/types.ts';
import type { OpenTool } from './open-tool/open-tool.svelte.ts';
import type { MadeRun } from './run/recording.ts';

/** What the Connect dialog is given back after another dialog has stood in for it. */
export interface TypedServer {
  text: string;
  headers: { name: string; value: string }[];
  chosenLabel: string | undefined;
}

/** A request for a dialog, which is how one feature opens another's. The other fields are the dialog's props. */
export type Dialog =
  | { kind: 'examples'; examples: Draft[] }
  | { kind: 'import'; source?: { files: File[] } | { text: string } }
  /** With a server, it is about one that the project has. */
  | { kind: 'connect'; server?: Server; isRefresh?: boolean; typed?: TypedServer }
  /** With no ids, all tools. */
  | { kind: 'export' | 'test-all' | 'checklist'; ids?: string[] }
  | { kind: 'publish-many' | 'transfer'; ids: string[] }
  | { kind: 'project-name'; purpose: 'create' | 'rename' | 'duplicate' }
  | { kind: 'parse' | 'publish' | 'approve' | 'share' | 'describe' | 'table'; tool: OpenTool }
  | { kind: 'save-test'; tool: OpenTool; made: MadeRun }
  | { kind: 'draft' | 'share-project' | 'palette' | 'shortcuts' }
  /** `back` is the dialog to return to. */
  | { kind: 'bridge'; back?: Dialog }
  | { kind: 'confirm'; title: string; text: string; action: () => unknown };
