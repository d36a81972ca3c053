import type { Definition } from '../tool/program.ts';
import type { Attempt, Json, Tool } from '../tool/types.ts';

export interface ReadResult {
  tools: Tool[];
  /** What was left out or changed, and why. */
  problems: string[];
  /** For the preview, about tools that were read. */
  notes?: ImportNote[];
}

export interface ImportNote {
  /** The tool's name. */
  tool: string;
  /** `change`: what was rewritten so that it runs here. `limit`: what will not work. */
  kind: 'change' | 'limit';
  text: string;
}

/** A file that parsed as JSON. */
export interface JsonFile {
  value: Json;
  lineOf: (path: (string | number)[]) => number;
}

export interface SourceFile {
  /** Empty for pasted text. */
  name: string;
  text: string;
}

/** What a reader needs from the layers above. */
export interface ReadServices {
  readDefinitions: (tool: Tool) => Promise<Attempt<Definition[]>>;
}

export interface Format {
  /** Gives `undefined` for a file that is in some other format. */
  read?: (file: JsonFile) => ReadResult | undefined;
  /** The same for a file that is not JSON. */
  readSource?: (file: SourceFile, services: ReadServices) => Promise<ReadResult | undefined>;
}
