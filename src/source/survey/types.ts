import type { Json } from '../../schema/types.ts';
import type { Files, RunError, Tool, Variable } from '../../tool/types.ts';

export interface Note {
  /** `change`: what differs from the file, or was added to it. `limit`: what will not work. */
  kind: 'change' | 'limit';
  text: string;
}

export interface FoundTool {
  /** The name may not be a valid one yet. */
  fields: Partial<Tool> & { name: string };
  notes: Note[];
}

/** A function, or a framework's tool, in one of the files. */
export interface PlacedTool {
  fields: FoundTool['fields'];
  path: string;
  /** What its `entry` names. Absent for a definition that has no code. */
  entryName?: string;
  /** The code that a call starts in. */
  code: string;
}

/** A top-level name. */
export interface Declaration {
  name: string;
  /** Empty for an import. */
  code: string;
  /** The module, and the name in it, of an import. */
  imported?: { module: string; name: string };
  function?: { hasParameters: boolean; isExported: boolean; isUsedAtTopLevel: boolean };
  /** The public ones of a class. */
  methods?: string[];
}

interface DefinitionLiteral {
  value: Json;
  line: number;
}

/** What one file shows without running. */
export interface Survey {
  path: string;
  error?: Pick<RunError, 'message' | 'line'>;
  declarations: Declaration[];
  /** It returns at its top level, or reads inputs from the scope around it. */
  isScript: boolean;
  /** The objects with a name and a schema that it spells out, as code does to call a provider. */
  literals: DefinitionLiteral[];
  /** In Python: the tools that it gives a framework, why others were left out, and its settings. */
  tools?: PlacedTool[];
  problems?: string[];
  variables?: Variable[];
  /** In JavaScript, whose tools are known once it has run: the calls that may make one. */
  makers?: { firstLine: number; lastLine: number; isHandler: boolean }[];
  /** What it uses of a page. */
  browserGlobals?: string[];
}

export interface SurveyJob {
  /** A project's modules. */
  files: Files;
}
