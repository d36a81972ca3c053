// What an AI tool's instruction and outputs mean.
import { declaredInputs, schemaForModel } from './inputs.ts';
import { asObject } from './json.ts';
import type { Schema, Tool } from './types.ts';

/** Scripts that put no space between words, so that a name beside them still stands alone. */
const UNSPACED = '[\\p{scx=Han}\\p{scx=Hiragana}\\p{scx=Katakana}\\p{scx=Hangul}\\p{scx=Thai}]';
const WORD_CHARACTER = `(?!${UNSPACED})[\\p{L}\\p{M}\\p{N}_]`;

/** The inputs that an instruction can name. Metadata never reaches a model, so it is not among them. */
export function instructionInputs(tool: Tool): Map<string, Schema> {
  return declaredInputs(schemaForModel(tool));
}

/** Finds the tool's input names as whole words, in their own case. */
export function inputNamePattern(tool: Tool): RegExp {
  const names = [...instructionInputs(tool).keys()]
    .filter((name) => name.trim() !== '')
    .sort((first, second) => second.length - first.length)
    .map((name) => name.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&'));
  return new RegExp(`(?<!${WORD_CHARACTER})(?:${names.join('|') || '(?!)'})(?!${WORD_CHARACTER})`, 'gu');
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
    outputNames(tool).length === 0 &&
      'An AI tool needs at least one named output. Add one on the Output tab.',
  ].filter((problem) => typeof problem === 'string');
}
