import type { Tool } from '../tool/types.ts';
import type { Permissions } from './servers/permissions.ts';
import type { Format, ProjectParts } from './types.ts';

export interface ExportNote {
  /** The tool's name. Absent if it is about all of them together. */
  tool?: string;
  /** `change`: rewritten, with the same meaning. `loss`: something is gone. `refusal`: the receiver will not take it. */
  kind: 'change' | 'loss' | 'refusal';
  text: string;
}

export interface Written {
  file: File;
  notes?: ExportNote[];
  /** The names of the tools in the file, if the format may leave some out. */
  held?: string[];
  /** Shown in place of a file that is not text, such as the names of the files in a zip. */
  preview?: string;
}

/** Drops the notes on tools that the file leaves out. */
export function notesOnHeld(notes: ExportNote[], { held }: Written): ExportNote[] {
  const names = held && new Set(held);
  return notes.filter(({ tool }) => !names || !tool || names.has(tool));
}

export interface WriteOptions {
  /** Set when the tools are a whole project. */
  project?: ProjectParts;
  /** For a format that `runs` tools: what the person calls the server or the package. */
  name?: string;
  /** What the person was told of the tools' permissions, for a server's README. */
  notesOnPermissions?: ExportNote[];
  /** For a format that permits what is `granted`, by the name of the tool. */
  permissions?: Map<string, Permissions>;
  /** For a format that holds the tools' packages: downloads them without asking the person. */
  mayDownload?: boolean;
  /** Ends the downloads, and any question about them. */
  signal?: AbortSignal;
}

/** A format that Export offers. The dialog is made from these fields alone. */
export interface WritableFormat extends Format {
  label: string;
  /** The heading that it is listed under. */
  group: string;
  /** One sentence on what the file is for. */
  summary: string;
  /** An export of all tools also holds the project's name, its other files and its documents. */
  holdsProject?: boolean;
  /** It is a program that runs the tools of these languages elsewhere. `javascript` includes TypeScript. */
  runs?: ('javascript' | 'python')[];
  /**
   * How a server holds imported tools to what the person allowed. `granted`: its sandbox gives each only that.
   * `approved`: it has no sandbox, so it gets only the tools that the person has approved.
   */
  permits?: 'granted' | 'approved';
  /** Export starts from published versions, and not from drafts. */
  prefersPublished?: boolean;
  write: (tools: Tool[], options?: WriteOptions) => Written | Promise<Written>;
  /** The notes of `write` without the file. A format that has this gets a row in the compatibility panel. */
  review?: (tools: Tool[]) => ExportNote[];
}

/** Hears what happens to one tool as it is written. */
export type Reporter = (kind: ExportNote['kind'], text: string) => void;
