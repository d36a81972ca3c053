import type { Tool } from '../../../../tool/types.ts';
import type { Reporter } from '../../../writable.ts';
import type { Calling } from '../calling.ts';

/** What differs between the Python exports. */
export interface Framework {
  /** The name of its format. */
  id: string;
  label: string;
  /** The file that a person imports or runs. */
  main: string;
  /** How many folders below the export's root the code lies, if any. */
  depth?: number;
  /** Its packages, with their versions. */
  pins: Record<string, string>;
  /** The modules that a tool which came from it imports. */
  modules?: RegExp;
  /** The import that makes one of its tools of a plain function. */
  decorator?: { module: string; name: string };
  /** The main file's docstring. */
  summary: string;
  /** The imports and functions that hand a typed function to the framework. */
  adapter: (calling: Calling) => string;
  /** The end of the main file. `functions` has the arguments of each call of the adapter, and `whole` the names of the rest. */
  listing: (functions: string[], whole: string[], calling: Calling) => string;
  /** Reports what a client or a provider behind the framework makes of a tool's definition. */
  review?: (tool: Tool, report: Reporter) => void;
  /** The adapter's arguments for a tool, beyond those that all frameworks have. */
  optionsOf?: (tool: Tool) => string[];
  /** For tests of tools that came whole: `call_tool`, which gives the result or raises. */
  testCall?: string;
  /** It keeps the text of an error from whoever calls one of its own tools. */
  hidesErrors?: boolean;
  /** Markdown on how to use the export. */
  usage: (calling: Calling) => string;
  /** What this framework changes for every tool. */
  changes?: string[];
}
