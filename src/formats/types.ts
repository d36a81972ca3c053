import type { Result, Json } from '../schema/types.ts';
import type { Analysis } from '../source/parameters/analyze.ts';
import type { Note, Survey, SurveyJob } from '../source/survey/types.ts';
import type { Definition } from '../tool/program.ts';
import type { Files, RunError, Tool } from '../tool/types.ts';

/** What a project has beside its tools. */
export interface ProjectParts {
  name?: string;
  /** All of them, whether a tool uses them or not. */
  files?: Files;
  /** Its suites and procedures, each as the text of its own file, by file name. */
  documents?: Record<string, string>;
}

export interface ReadResult {
  tools: Tool[];
  project?: ProjectParts;
  /** What was left out or changed, and why. */
  problems: string[];
  /** For the preview, about tools that were read. */
  notes?: ImportNote[];
  /** Files of a zip that are of no kind that holds tools. */
  skipped?: string[];
  /** It describes a whole API, of which a person wants a few operations. */
  isCatalog?: boolean;
  /** It is code of no framework, in which nothing marks a function as a tool. */
  isPlainCode?: boolean;
  /** The tools that came from such code in a zip of a framework's project, and so may only be its helpers. */
  helpers?: string[];
}

export interface ImportNote extends Note {
  /** The tool's name. */
  tool: string;
}

/** A file that parsed as JSON, JSON Lines or YAML. */
export interface JsonFile {
  value: Json;
  lineOf: (path: (string | number)[]) => number;
}

export interface ParsedFile extends JsonFile {
  /** What `value` lacks of the text. */
  problems: string[];
}

export interface SourceFile {
  /** Empty for pasted text. */
  name: string;
  text: string;
}

/** What a reader needs from the layers above. */
export interface ReadServices {
  /** Starts JavaScript in the sandbox, with no permission and no package, for the definitions of its tools. */
  previewDefinitions: (tool: Tool) => Promise<Result<Definition[], RunError>>;
  /** These two read code in a worker, and run none of it. */
  surveyCode: (job: SurveyJob) => Promise<Result<Survey[], RunError>>;
  analyzeTool: (tool: Tool) => Promise<Result<Analysis, RunError>>;
  /** The text of another file that came with this one, by its path from this one's folder. */
  fileBeside?: (name: string) => Promise<string | undefined>;
  /** Where the file was fetched. */
  address?: string;
  signal?: AbortSignal;
}

export interface Format {
  /** Gives `undefined` for a file that is in some other format. */
  read?: (file: JsonFile, services: ReadServices) => Promise<ReadResult | undefined> | ReadResult | undefined;
  /** The same for a file that is neither JSON nor YAML. */
  readSource?: (file: SourceFile, services: ReadServices) => Promise<ReadResult | undefined>;
}
