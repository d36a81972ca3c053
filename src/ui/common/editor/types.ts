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
  /** The tool whose inputs are offered as completions. */
  tool?: () => Tool;
  onchange: (text: string, isPaste: boolean) => void;
}
