import type { EditorState, Extension } from '@codemirror/state';
import type { Rename, RenameOutcome } from '../../../app/files/rename-symbol.ts';
import type { Notices } from '../../../app/notices.svelte.ts';
import type { Code, Questions } from '../../../language/types.ts';
import type { Language, Tool } from '../../../tool/types.ts';

export type EditorLanguage = Language | 'json' | 'text';

export interface Problem {
  message: string;
  line?: number;
}

export interface EditorOptions {
  label: string;
  /** The undo history and cursor of a document outlive its editor. */
  documentId: string;
  language: EditorLanguage;
  value: string;
  /** Where the cursor starts. */
  startLine?: number;
  /** The tool whose inputs an instruction may mention. */
  tool?: () => Tool;
  extension?: Extension;
  onchange: (text: string, isPaste: boolean) => void;
}

/** What an editor of code needs of the app around it. */
export interface CodeHost {
  code(): Code;
  notices: Notices;
  openFile(path: string): void;
  renameSymbol(rename: Rename): Promise<RenameOutcome>;
}

/** Asks a language service about the editor's text. It gives nothing if the service cannot answer. */
export type AskAbout = <Name extends keyof Questions>(
  state: EditorState,
  question: Name,
  values: Parameters<Questions[Name]>,
  signal?: AbortSignal,
) => Promise<ReturnType<Questions[Name]> | undefined>;
