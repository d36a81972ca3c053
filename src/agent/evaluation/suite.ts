import { parseObjectText } from '../../schema/arguments-text.ts';
import { asObject, own } from '../../schema/json.ts';
import { declaredInputs } from '../../schema/references.ts';
import type { Json, JsonObject } from '../../schema/types.ts';
import { schemaForModel } from '../../tool/inputs.ts';
import type { Tool } from '../../tool/types.ts';

export const SUITE_LIMITS = { cases: 1000, tools: 128, megabytes: 8 } as const;

export interface ExpectedCall {
  tool: string;
  /** What the arguments must contain, as it was typed. Empty: any that are valid. */
  argumentsText: string;
}

/** A prompt, and the calls that a model should answer it with. */
export interface Case {
  prompt: string;
  /** `null`: the model should call no tool. */
  tool: string | null;
  argumentsText: string;
  /** More calls that the same reply must make, in any order. */
  also?: ExpectedCall[];
  /** A model wrote the prompt or what is expected of it, so it may be wrong. */
  modelWritten?: boolean;
}

export interface Suite {
  name: string;
  system: string;
  /** The names of the tools that a model chooses among. */
  tools: string[];
  cases: Case[];
}

export function caseOf(prompt: string, tool: string | null, expected: JsonObject = {}): Case {
  const hasArguments = tool !== null && Object.keys(expected).length > 0;
  return { prompt, tool, argumentsText: hasArguments ? JSON.stringify(expected) : '' };
}

export function expectedCall(tool: string, expected: JsonObject): ExpectedCall {
  return { tool, argumentsText: caseOf('', tool, expected).argumentsText };
}

export function expectedCalls({ tool, argumentsText, also = [] }: Case): ExpectedCall[] {
  return tool === null ? [] : [{ tool, argumentsText }, ...also];
}

export function withExpectedCalls({ prompt, modelWritten }: Case, [first, ...also]: ExpectedCall[]): Case {
  return {
    ...caseOf(prompt, null),
    ...first,
    ...(also.length > 0 && { also }),
    ...(modelWritten && { modelWritten }),
  };
}

/** Empty if the case expects no tool, or if its text is not valid. */
export function expectedArguments({ tool, argumentsText }: Case | ExpectedCall): JsonObject {
  const parsed = parseObjectText(argumentsText);
  return tool !== null && parsed.ok ? parsed.value : {};
}

/** Cases with the same key count as one. Capitals and spacing can change what is asked, as in "us" and "US". */
export function promptKey({ prompt }: Pick<Case, 'prompt'>): string {
  return prompt.trim();
}

/** Why no answer could fit the case's arguments. Without `tool`, only their text is checked. */
export function argumentsProblem(item: Case | ExpectedCall, tool?: Tool): string | undefined {
  if (item.tool === null) return undefined;
  const parsed = parseObjectText(item.argumentsText);
  if (!parsed.ok) return parsed.error;
  if (!tool) return undefined;
  const schema = schemaForModel(tool);
  const [misfit] = Object.entries(parsed.value).flatMap(([name, value]) => {
    const allowed = unmetBy(value, asObject(own(asObject(schema.properties), name)));
    return allowed
      ? `No valid call has ${JSON.stringify(value)} as "${name}": ${tool.name} takes ${allowed}.`
      : [];
  });
  if (misfit) return misfit;
  const inputs = declaredInputs(schema);
  if (inputs.size === 0 || schema.additionalProperties || schema.patternProperties) return undefined;
  const stray = Object.keys(parsed.value).find((name) => !inputs.has(name));
  if (stray === undefined) return undefined;
  return `${tool.name} has no input "${stray}". It has ${[...inputs.keys()].join(', ')}.`;
}

/** The input's type or choices, if they rule the value out. A null also stands for an input that is left out. */
function unmetBy(value: Json, { type = [], enum: choices }: JsonObject): string | undefined {
  if (value === null) return undefined;
  if (Array.isArray(choices) && typeof value !== 'object' && !choices.includes(value))
    return choices.map((choice) => JSON.stringify(choice)).join(' or ');
  const types = [type].flat().filter((name) => typeof name === 'string');
  const fitting = [Array.isArray(value) ? 'array' : typeof value, Number.isInteger(value) && 'integer'];
  return types.length === 0 || types.some((name) => fitting.includes(name)) ? undefined : types.join(' or ');
}

/** Adds the cases whose prompts are new, and any tool that they expect. Throws past a limit. */
export function withCases<Given extends Suite>(suite: Given, added: Case[]): Given {
  const keys = new Set(suite.cases.map(promptKey));
  const cases = [...suite.cases];
  for (const item of added) {
    if (!keys.has(promptKey(item))) cases.push(item);
    keys.add(promptKey(item));
  }
  const grown = { ...suite, cases, tools: toolsWithExpected(suite.tools, cases) };
  const problem = limitProblem(grown);
  if (problem) throw new RangeError(problem);
  return grown;
}

export function toolsWithExpected(tools: string[], cases: Case[]): string[] {
  return [...new Set([...tools, ...cases.flatMap(expectedCalls).map(({ tool }) => tool)])];
}

export function limitProblem(suite: { cases: unknown[]; tools: unknown[] }): string | undefined {
  const part = (['cases', 'tools'] as const).find((name) => suite[name].length > SUITE_LIMITS[name]);
  if (!part) return undefined;
  const [count, limit] = [suite[part].length, SUITE_LIMITS[part]].map((n) => n.toLocaleString('en-US'));
  return `That makes ${count} ${part}, and a suite holds at most ${limit}.`;
}
