import type { Json, Tool } from '../tool/types.ts';

export interface ReadResult {
  tools: Tool[];
  /** What was left out or changed, and why. */
  problems: string[];
}

/** A file that parsed as JSON. */
export interface JsonFile {
  value: Json;
  lineOf: (path: (string | number)[]) => number;
}

export interface Format {
  label: string;
  /** Gives `undefined` for a file that is in some other format. */
  read?: (file: JsonFile) => ReadResult | undefined;
  write?: (tools: Tool[]) => File;
}
