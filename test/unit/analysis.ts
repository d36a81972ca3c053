import { expect } from 'vitest';
import type { JsonObject } from '../../src/schema/types.ts';
import { analyzeSource, type Analysis } from '../../src/source/parameters/analyze.ts';
import type { CodeLanguage, Tool } from '../../src/tool/types.ts';

export const STRING = { type: 'string' };
export const NUMBER = { type: 'number' };
export const INTEGER = { type: 'integer' };

/** Analyses a tool, and checks on the way that a second analysis would have nothing to add. */
export function analysisOf(tool: Tool): Analysis {
  const first = analyzeSource(tool);
  if (!first.ok) throw new Error(`${first.error.message} at line ${first.error.line}`);
  const { inputSchema, outputSchema, parsed } = first.value;
  expect(analyzeSource({ ...tool, inputSchema, outputSchema, parsed })).toMatchObject({
    value: { inputSchema, changes: [], undeclared: [] },
  });
  return first.value;
}

function analyserOf(language: CodeLanguage) {
  return (source: string, properties: JsonObject = {}, more: Partial<Tool> = {}) => {
    const inputSchema = { type: 'object', properties };
    const analysis = analysisOf({ formatVersion: 1, name: 'sample', inputSchema, language, source, ...more });
    const inputs = analysis.inputSchema.properties as Record<string, JsonObject>;
    return { ...analysis, inputs, names: Object.keys(inputs), required: analysis.inputSchema.required ?? [] };
  };
}

export const js = analyserOf('javascript');
export const ts = analyserOf('typescript');
export const py = analyserOf('python');
