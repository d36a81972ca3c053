import type { CodeLanguage, Tool } from '../../tool/types.ts';
import { SourceError } from '../javascript/parse.ts';
import { analyzeSource } from '../parameters/analyze.ts';
import { plainJavaScript } from './javascript/plain.ts';
import { plainPython } from './python/plain.ts';
import type { Adapted, AdaptedTool, Note } from './types.ts';

export interface PlainFunction {
  name: string;
  hasParameters: boolean;
  isExported: boolean;
  /** The other functions that refer to it. */
  callers: string[];
}

/** A file of no framework, in terms that are the same for every language. */
export interface PlainFile {
  functions: PlainFunction[];
  /** It returns at its top level, or reads inputs from the scope around it. */
  isScript: boolean;
  /** What will not work in the whole file. */
  limits: Note[];
  /** The source of one of the functions that are tools. */
  extract: (name: string, tools: string[]) => { fields: Partial<Tool>; notes: Note[] };
}

const GENERIC_NAMES = ['main', 'execute', 'run', 'handler', 'default'];

/** A script is one tool as it stands. Otherwise each function that the file offers is one. @throws SourceError */
export function adaptPlainCode(source: string, language: CodeLanguage, fallbackName: string): Adapted {
  const file = language === 'python' ? plainPython(source) : plainJavaScript(source, language);
  const names = file.isScript ? [] : offeredNames(file.functions);
  if (names.length === 0) {
    const script = { fields: { name: fallbackName, language, source }, notes: file.limits };
    return { tools: file.isScript ? [withParameters(script)] : [], problems: [] };
  }
  const tools = names.map((entry) => {
    const { fields, notes } = file.extract(entry, names);
    const name = GENERIC_NAMES.includes(entry) && names.length === 1 ? fallbackName : entry;
    return withParameters({ fields: { ...fields, name, language, entry }, notes });
  });
  return { tools, problems: [] };
}

function offeredNames(functions: PlainFunction[]): string[] {
  const entry = functions.find(({ name, hasParameters }) => name === 'main' && hasParameters);
  if (entry) return [entry.name];
  // A `main` without parameters, beside other functions, only shows those off.
  const others = functions.filter(({ name }) => name !== 'main' && !name.startsWith('_'));
  const exported = others.filter(({ isExported }) => isExported);
  const outermost = others.filter(({ callers }) => callers.every((caller) => caller === 'main'));
  return ([exported, outermost, functions].find((list) => list.length > 0) ?? []).map(({ name }) => name);
}

function withParameters({ fields, notes }: AdaptedTool): AdaptedTool {
  const analysis = analyzeSource({ formatVersion: 1, inputSchema: { type: 'object' }, ...fields });
  if (!analysis.ok) throw new SourceError(analysis.error.message, analysis.error.line);
  const { inputSchema, description } = analysis.value;
  return { fields: { ...fields, inputSchema, ...(description && { description }) }, notes };
}
