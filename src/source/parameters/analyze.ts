import { declaredInputs } from '../../tool/inputs.ts';
import { isLargerThan, MAX_SOURCE_BYTES } from '../../tool/limits.ts';
import type { Attempt, Schema, Tool } from '../../tool/types.ts';
import { SourceError } from '../javascript/parse.ts';
import { changesBetween, type Change } from './changes.ts';
import { ExpectedInputs } from './expected.ts';
import { readJavaScript } from './javascript/read.ts';
import { mergeFields, withoutBareInputs } from './merge.ts';
import { readPython } from './python/read.ts';
import type { Reading } from './reading.ts';

export interface Analysis {
  /** The tool's schema with the code's parameters merged in. What was written by hand is kept. */
  inputSchema: Schema;
  /** The summary of the entry function's documentation, if the tool has no description. */
  description: string | undefined;
  changes: Change[];
  /** Inputs that the code certainly expects and the tool lacks. */
  undeclared: string[];
  /** Declared inputs that the code certainly never reads. */
  unused: string[];
  /** Declared inputs that JavaScript compares strictly with `null`, which one left out never equals. */
  comparedWithNull: string[];
}

/** Reads a tool's parameters from its code, without running any of it. Never throws. */
export function analyzeSource(tool: Tool): Attempt<Analysis, { message: string; line?: number }> {
  try {
    return { ok: true, value: analyze(tool, read(tool)) };
  } catch (error) {
    if (error instanceof SourceError)
      return { ok: false, error: { message: error.message, line: error.line } };
    const reason = error instanceof RangeError ? 'it is nested too deeply' : String(error);
    return { ok: false, error: { message: `The code could not be read: ${reason}.` } };
  }
}

/** `undefined` for code that defines a tool object, which brings its own schema. */
function read(tool: Tool): Reading | undefined {
  const { language, source = '' } = tool;
  if (!language || language === 'instruction' || !source.trim())
    throw new SourceError('There is no code to read.');
  if (isLargerThan(source, MAX_SOURCE_BYTES)) throw new SourceError('The code is over the limit of 1 MB.');
  const text = source.replace(/^\uFEFF/, '').replace(/\r\n?/g, '\n');
  return language === 'python' ? readPython(text, tool) : readJavaScript(text, tool);
}

function analyze(tool: Tool, reading: Reading | undefined): Analysis {
  if (!reading) {
    const lists = { changes: [], undeclared: [], unused: [], comparedWithNull: [] };
    return { inputSchema: tool.inputSchema, description: undefined, ...lists };
  }
  const declared = declaredInputs(tool.inputSchema);
  const expected = new ExpectedInputs(reading, tool);
  const inputSchema = settledSchema(tool, reading);
  return {
    inputSchema,
    description: tool.description?.trim() ? undefined : reading.entry?.summary || undefined,
    changes: changesBetween(tool.inputSchema, inputSchema),
    undeclared: [...expected.fields.keys()].filter(
      (name) => expected.certain.has(name) && !declared.has(name),
    ),
    unused: unusedInputs(tool, expected),
    comparedWithNull: [...declared.keys()].filter((name) => expected.comparedWithNull.has(name)),
  };
}

/** Two rounds, because a new input can change how the calling rules fill the other parameters. */
function settledSchema(tool: Tool, reading: Reading): Schema {
  const merged = ({ inputSchema }: Tool, { fields }: ExpectedInputs): Schema =>
    mergeFields(inputSchema, [...fields.values()]);
  const next = { ...tool, inputSchema: merged(tool, new ExpectedInputs(reading, tool)) };
  const expected = new ExpectedInputs(reading, next);
  const schema = withoutBareInputs(merged(next, expected), unusedInputs(next, expected));
  // The copy shares nothing with the tool, and leaves the marks of guesses behind.
  return JSON.parse(JSON.stringify(schema)) as Schema;
}

function unusedInputs({ inputSchema, metadataInputs = {} }: Tool, expected: ExpectedInputs): string[] {
  if (expected.mayReadAny) return [];
  return [...declaredInputs(inputSchema).keys()].filter(
    (name) => !expected.fields.has(name) && !Object.hasOwn(metadataInputs, name),
  );
}
