import type { Json } from '../../schema/types.ts';
import type { CodeLanguage, Tool } from '../../tool/types.ts';

export interface Note {
  /** `change`: what was rewritten so that it runs here. `limit`: what will not work. */
  kind: 'change' | 'limit';
  text: string;
}

/** What is particular to one framework. It is only data, because it is sent to a worker. */
export interface Framework {
  label: string;
  /** The modules whose imports are replaced. */
  modules: RegExp;
  /** Source code, from which a tool is given the definitions that it needs. */
  standIns?: string;
  /** Options of a tool that have no effect here, each with what that means. */
  ignoredOptions?: Record<string, string>;
}

export interface PythonFramework extends Framework {
  /** The ways in which it marks a tool. */
  marks: ('decorator' | 'call' | 'subclass' | 'tools-class' | 'tool-list' | 'listed')[];
  injections: Injection[];
  /** It shows a model all of a docstring, and not only the part before its sections. */
  showsWholeDocstring?: boolean;
  /** It has pydantic check the arguments against the function's annotations. */
  checksByAnnotations?: boolean;
  /** What its stand-ins can set up around a call: the server's lifespan, or the `invoke` of other tools. */
  preparation?: 'lifespan' | 'invoke';
}

/** A parameter that the framework fills, and that a model never sees. */
export interface Injection {
  /** Tried on the text of the parameter, with its annotation and default. */
  parameter: RegExp;
  /** The expression that fills it here. If there is none, it keeps its default or gets `None`. */
  value?: string;
  /** Its text follows the parameter's name. */
  note: Note;
  /** The attributes that the value has. Reading another is noted as a limit. */
  attributes?: string[];
}

export interface JavaScriptFramework extends Framework {
  /** The functions and classes that make a tool there. */
  makers: string[];
  /** The methods that add a tool to a server, as in `server.tool(name, ..., handler)`. */
  registrars?: string[];
  /** The module that stands in for it here, and what that exports: first the function that makes a tool. */
  replacement: { module: string; exports: [string, ...string[]] };
  /** The first that applies to a tool is put around its definition. */
  adapters?: Adapter[];
  /** What it passes to `execute` that has no value here. */
  unsupplied?: string[];
  /** A class that extends one of these is a tool. The stand-in `fromToolClass` takes an instance. */
  baseClasses?: string[];
  /** A server may list its tools in one request handler, and serve them all in another. */
  hasToolLists?: boolean;
}

export interface Adapter {
  /** A function among the stand-ins. */
  name: string;
  /** `second-parameter`: `execute` takes one. `wrapped-input`: it finds its input under the key `context`. */
  when: 'always' | 'second-parameter' | 'wrapped-input';
  note: string;
}

/** The other files of a project, by the specifiers under which one file imports them. */
export type OwnModules = Map<string, OwnModule>;

export interface OwnModule {
  source: string;
  imports: OwnModules;
}

export type AdaptJob = { source: string; imports?: OwnModules } & (
  | { kind: 'python'; framework: PythonFramework }
  | { kind: 'tool-objects'; framework: JavaScriptFramework; language: 'javascript' | 'typescript' }
  /** Code of no framework. `name` is for a tool whose function has no telling one. `defined` are the names that its definitions have. */
  | { kind: 'plain'; language: CodeLanguage; name: string; defined: string[] }
  /** Code that may spell out definitions for a provider. */
  | { kind: 'literals'; language: CodeLanguage }
  /** JavaScript that is one tool as it stands, and only needs to be looked over. */
  | { kind: 'script' }
);

export interface AdaptedTool {
  /** The name may not be a valid one yet. */
  fields: Partial<Tool> & { name: string };
  notes: Note[];
  /** For a tool object, whose definition is known only once its top level has run. */
  probe?: Probe;
}

/** A tool's source, with dummies for whatever it lacks here. */
export interface Probe {
  source: string;
  /** For each of its lines, the line of the file. */
  lines: number[];
  /** The code makes tools in a loop, and each definition is one. */
  makesSeveral: boolean;
}

/** Stands for the tool's name in a source that several tools share. */
export const NAME_MARK = '"<the name of the tool>"';

export interface DefinitionLiteral {
  value: Json;
  line: number;
}

export interface Adapted {
  tools: AdaptedTool[];
  /** Tools that were found and could not be read. */
  problems: string[];
  /** The answer to a job of the kind `literals`. */
  literals?: DefinitionLiteral[];
}

interface PlainFunction {
  name: string;
  hasParameters: boolean;
  isExported: boolean;
  /** The other functions that refer to it. */
  callers: string[];
}

/** A file of no framework, in terms that are the same for every language. */
export interface PlainFile {
  functions: PlainFunction[];
  /** The public methods of its classes, each as `Class.method`. */
  methods: string[];
  /** It returns at its top level, or reads inputs from the scope around it. */
  isScript: boolean;
  /** What will not work in the whole file. */
  limits: Note[];
  /** The source of one of the functions or classes that hold tools. */
  extract: (name: string, tools: string[]) => { fields: Partial<Tool>; notes: Note[] };
}
