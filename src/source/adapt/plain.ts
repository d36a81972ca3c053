import { SourceError } from '../javascript/parse.ts';
import { analyzeSource } from '../parameters/analyze.ts';
import { plainJavaScript } from './javascript/plain.ts';
import { plainPython } from './python/plain.ts';
import type { Adapted, AdaptedTool, AdaptJob, PlainFile } from './types.ts';

const GENERIC_NAMES = ['main', 'execute', 'run', 'handler', 'default'];

/** A script is one tool as it stands. Otherwise each function that the file offers is one. @throws SourceError */
export function adaptPlainCode(job: AdaptJob & { kind: 'plain' }): Adapted {
  const { source, language, imports, defined, name: fallbackName } = job;
  const file =
    language === 'python' ? plainPython(source, imports) : plainJavaScript(source, language, imports);
  const definedAs = (entry: string): string | undefined =>
    defined.find((name) => spelling(name) === spelling(entry));
  const matched = file.functions.map(({ name }) => name).filter(definedAs);
  const names = matched.length > 0 || file.isScript ? matched : offeredNames(file);
  if (names.length === 0) {
    const script = { fields: { name: fallbackName, language, source }, notes: file.limits };
    return { tools: file.isScript ? [withParameters(script)] : [], problems: [] };
  }
  const tools = names.map((entry) => {
    const { fields, notes } = file.extract(holderOf(entry), names.map(holderOf));
    const own = entry.replace(/.*\./, '');
    const name = definedAs(entry) ?? (GENERIC_NAMES.includes(own) && names.length === 1 ? fallbackName : own);
    return withParameters({ fields: { ...fields, name, language, entry }, notes });
  });
  return { tools, problems: [] };
}

/** `get_weather` in a definition is often `getWeather` in the code. */
function spelling(name: string): string {
  return name.replace(/[_-]/g, '').toLowerCase();
}

function holderOf(entry: string): string {
  return entry.replace(/\..*/, '');
}

function offeredNames({ functions, methods }: PlainFile): string[] {
  const entry = functions.find(({ name, hasParameters }) => name === 'main' && hasParameters);
  if (entry) return [entry.name];
  // A `main` without parameters, beside other functions, only shows those off.
  const others = functions.filter(({ name }) => name !== 'main' && !name.startsWith('_'));
  if (others.length === 0 && methods.length > 0) return methods;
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
