// What the page asks a language service, and what it answers. Places are offsets into text with line feeds only.
import type { Store, Tool } from '../tool/types.ts';

/** Stands for a tool's own source where a file's path is expected. */
export const OWN_SOURCE = '';

/** The code that a question is about. Each question carries it, so a service can be replaced at any time. */
export interface Code {
  /** With the files that it may import. */
  tool: Tool;
  /** `OWN_SOURCE`, or one of the tool's files. */
  path: string;
  /** What the editor has at that path, which may be ahead of the tool. */
  text?: string;
  /** What the project has beside the tool's own, to be offered in completions. */
  project?: { paths: string[]; variables: string[]; stores: Store[] };
  /** Other tools, whose sources a rename reaches too. */
  importers?: Tool[];
}

/** The path under which a rename gives the source of one of the `importers`. No file has a colon in its path. */
export const importerPath = (index: number): string => `:${index}`;

export const isToolSource = (path: string): boolean => path === OWN_SOURCE || path.startsWith(':');

export interface Span {
  from: number;
  to: number;
}

export interface Edit extends Span {
  insert: string;
}

export interface Mark extends Span {
  severity: 'error' | 'warning';
  message: string;
}

export interface Findings {
  marks: Mark[];
  /** The packages that the code imports and that have not been downloaded. */
  missingPackages: string[];
}

export interface CompletionOption {
  label: string;
  /** As CodeMirror names its icons. */
  type: string;
  /** From -99 to 99. */
  boost: number;
  /** Where the option takes more than its label, as `["a-b"]` takes the place of a dot. */
  edit?: Omit<Edit, 'to'>;
}

export interface Completions {
  from: number;
  options: CompletionOption[];
}

/** Both are plain text. */
export interface Description {
  code: string;
  documentation: string;
}

export interface Signature extends Description {
  /** The parameter that is being typed, within `code`. */
  parameter?: Span;
  overloads: number;
}

export interface FileSpan extends Span {
  path: string;
}

/** Why a name has no place in the person's own code. */
export type Elsewhere = 'input' | 'library' | 'unknown';

/** By path. */
export type Edits = Record<string, Edit[]>;

export interface Questions {
  marks(paths: string[]): Findings[];
  completions(at: number): Completions | undefined;
  describeCompletion(at: number, label: string): Description | undefined;
  hover(at: number): (Description & Span) | undefined;
  signature(at: number): Signature | undefined;
  definition(at: number): FileSpan | Elsewhere;
  rename(at: number, name: string): Edits | Elsewhere;
  /** The entry function, as `name` or `Class.method`, if the source defines it. */
  entry(): string | undefined;
  format(): { text: string } | { error: string };
}

/** A downloaded package, as its tarball or wheel. */
export interface Archive {
  name: string;
  hash: string;
  bytes: Blob;
}

export interface Job {
  code: Code;
  packages: Archive[];
  question: keyof Questions;
  values: unknown[];
}
