// What an AI tool's instruction and outputs mean.
import { asObject } from '../schema/json.ts';
import { declaredInputs } from '../schema/references.ts';
import type { Schema } from '../schema/types.ts';
import { schemaForModel } from './inputs.ts';
import type { Tool } from './types.ts';

/** Scripts that put no space between words, so that a name beside them still stands alone. */
const UNSPACED = '[\\p{scx=Han}\\p{scx=Hiragana}\\p{scx=Katakana}\\p{scx=Hangul}\\p{scx=Thai}]';
const WORD_CHARACTER = `(?!${UNSPACED})[\\p{L}\\p{M}\\p{N}_]`;
const ESCAPED = String.raw`\\(?:\{\{|\$\{)[^{}]*\}`;
const PLACEHOLDER_NAME = '[\\p{L}_][\\p{L}\\p{M}\\p{N}_. -]{0,127}';

/** The inputs that an instruction can name. Metadata never reaches a model, so it is not among them. */
export function instructionInputs(tool: Tool): Map<string, Schema> {
  return declaredInputs(schemaForModel(tool));
}

/**
 * Finds each `{{name}}` and `${name}`, whether or not it names an input, and `{name}` if it does. An input that is
 * never in braces is found as a whole word, in its own case.
 */
export function mentionPattern(tool: Tool): RegExp {
  const inputs = instructionInputs(tool);
  const known = anyOf([...inputs.keys()]);
  const any = `(?:${known}|${PLACEHOLDER_NAME})`;
  const braced = String.raw`${ESCAPED}|\{\{ *${any} *\}\}|\$\{${any}\}|\{${known}\}`;
  const inBraces = new Set(tool.source?.match(new RegExp(braced, 'gu'))?.map((text) => nameIn(text, inputs)));
  const bare = anyOf([...inputs.keys()].filter((name) => !inBraces.has(name)));
  return new RegExp(`${braced}|(?<!${WORD_CHARACTER})${bare}(?!${WORD_CHARACTER})`, 'gu');
}

function anyOf(names: string[]): string {
  const escaped = names
    .filter((name) => name.trim() !== '')
    .sort((first, second) => second.length - first.length)
    .map((name) => name.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&'));
  return `(?:${escaped.join('|') || '(?!)'})`;
}

/** The name in what `mentionPattern` found. Empty if a backslash makes the braces plain text. */
export function nameIn(mention: string, inputs: Map<string, Schema>): string {
  if (inputs.has(mention)) return mention;
  return mention.startsWith('\\') ? '' : mention.replace(/^\$?\{+ *| *\}+$/g, '');
}

/** The problem, if a placeholder would reach the model unfilled. */
export function placeholderProblem(tool: Tool): string | undefined {
  const inputs = instructionInputs(tool);
  const mentions = new Set(tool.source?.match(mentionPattern(tool)));
  const unknown = [...mentions].filter((text) => !text.startsWith('\\') && !inputs.has(nameIn(text, inputs)));
  if (unknown.length === 0) return undefined;
  return `No input fills ${unknown.join(', ')} in the instruction. Add the input, or put a backslash before the placeholder to keep it as text.`;
}

export function outputNames({ outputSchema = {} }: Tool): string[] {
  return [...declaredInputs(outputSchema).keys()];
}

/** What the model's answer must fit. Every output is required, unless the schema lists those that are. */
export function answerSchema({ outputSchema = {} }: Tool): Schema {
  const required = outputSchema.required ?? Object.keys(asObject(outputSchema.properties));
  return { ...outputSchema, type: 'object', required };
}

/** What an AI tool needs before it can be run or published. */
export function instructionProblems(tool: Tool): string[] {
  return [
    !tool.source?.trim() && 'This AI tool has no instruction yet.',
    placeholderProblem(tool),
    outputNames(tool).length === 0 &&
      'An AI tool needs at least one named output. Add one on the Output tab.',
  ].filter((problem) => typeof problem === 'string');
}
