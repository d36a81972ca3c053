import * as z from 'zod/mini';
import { asArray, formatJson, isObject } from '../../schema/json.ts';
import { describeProblem, lineFinder, parseJsonText } from '../../schema/json-text.ts';
import { MB, VALUE_LIMITS } from '../../schema/limits.ts';
import { failure, type JsonObject, type Result } from '../../schema/types.ts';
import { readFileText, withoutFence } from '../../text/decode.ts';
import { newerVersionProblem } from '../../tool/check.ts';
import { NAME_PATTERN } from '../../tool/name.ts';
import {
  SUITE_LIMITS,
  argumentsProblem,
  caseOf,
  expectedArguments,
  expectedCall,
  expectedCalls,
  limitProblem,
  toolsWithExpected,
  type Case,
  type Suite,
} from './suite.ts';

const MAX_PROBLEMS_SHOWN = 10;

const text = z.string({ error: 'must be text' });
const toolName = (error: string): z.ZodMiniString<string> =>
  z.string({ error }).check(z.trim(), z.regex(NAME_PATTERN, { error }));

const withFields = (fields: string): z.core.$ZodObjectParams => ({
  error: (issue) =>
    issue.code === 'unrecognized_keys'
      ? `has "${issue.keys.join('", "')}", but its fields are ${fields}`
      : 'must be an object',
});

const expectedValues = z.nullish(z.custom<JsonObject>(isObject, { error: 'must be an object' }));

const callShape = z.strictObject(
  { tool: toolName("must be a tool's name"), arguments: expectedValues },
  withFields('tool and arguments'),
);

/** Strict, since a misspelt "arguments" would make a case pass that should fail. */
export const caseShape = z
  .strictObject(
    {
      prompt: text,
      tool: z.nullable(toolName("must be a tool's name, or null for no tool")),
      arguments: expectedValues,
      also: z.nullish(z.array(callShape, { error: 'must be a list of calls' })),
      modelWritten: z.nullish(z.boolean({ error: 'must be true or false' })),
    },
    withFields('prompt, tool, arguments, also and modelWritten'),
  )
  .check(
    z.refine(({ tool, arguments: values }) => tool !== null || Object.keys(values ?? {}).length === 0, {
      error: 'has arguments, but no tool',
    }),
    z.refine(({ tool, also }) => tool !== null || !also?.length, { error: 'has "also", but no tool' }),
  );

const suiteShape = z.strictObject(
  {
    $schema: z.optional(text),
    formatVersion: z.literal(1, { error: 'must be 1' }),
    name: z.nullish(text),
    system: z.nullish(text),
    tools: z.nullish(z.array(toolName("must be a tool's name"), { error: 'must be a list of names' })),
    cases: z.array(caseShape, { error: 'must be a list' }),
  },
  withFields('formatVersion, name, system, tools and cases'),
);

/** The same suite always gives the same text. Throws if a case's arguments are not valid yet. */
export function suiteText({ name, system, tools, cases }: Suite): string {
  const written = cases.map((item, index) => {
    const [first, ...also] = expectedCalls(item).map((call) => {
      const problem = argumentsProblem(call);
      if (problem) throw new Error(`Fix the arguments of case ${index + 1} first. ${problem}`);
      const expected = expectedArguments(call);
      return { tool: call.tool, ...(Object.keys(expected).length > 0 && { arguments: expected }) };
    });
    return {
      prompt: item.prompt,
      ...(first ?? { tool: null }),
      ...(also.length > 0 && { also }),
      ...(item.modelWritten && { modelWritten: true }),
    };
  });
  const file = { formatVersion: 1, name, ...(system && { system }), tools, cases: written };
  return `${formatJson(file)}\n`;
}

export function writeSuite(suite: Suite): File {
  const stem = suite.name.replace(/[^\p{L}\p{N}]+/gu, '-').replace(/^-|-$/g, '') || 'suite';
  return new File([suiteText(suite)], `${stem.slice(0, 80)}.suite.json`, { type: 'application/json' });
}

/** All or none: a suite that lacks some of its cases would give other figures. */
export async function readSuite(file: File): Promise<Result<Suite, string>> {
  const read = await readFileText(file, SUITE_LIMITS.megabytes * MB);
  return read.ok ? parseSuite(read.value, file.name) : read;
}

export function parseSuite(given: string, fileName: string): Result<Suite, string> {
  const refuse = (error: string): Result<Suite, string> => failure(error);
  const json = withoutFence(given);
  const parsed = parseJsonText(json, { maxDepth: VALUE_LIMITS.depth + 3, lenient: true });
  if (!parsed.ok) return refuse(describeProblem(parsed.error));
  const { value, rounded } = parsed.value;
  if (rounded[0]) return refuse(`${describeProblem(rounded[0])} Put it in quotes.`);

  const newer = isObject(value) && newerVersionProblem(value.formatVersion);
  if (newer) return refuse(newer);
  if (!isObject(value) || !('cases' in value))
    return refuse(
      'This is not a suite: it has no "cases". For rows of prompts, open a suite and use Add several, From a table.',
    );
  const tooMany = limitProblem({ cases: asArray(value.cases), tools: asArray(value.tools) });
  if (tooMany) return refuse(tooMany);

  const { data, error } = suiteShape.safeParse(value);
  if (!data) return refuse(explain(error.issues, lineFinder(json)));
  const cases = data.cases.map((item): Case => ({
    ...caseOf(item.prompt, item.tool, item.arguments ?? {}),
    ...(item.also?.length && {
      also: item.also.map((call) => expectedCall(call.tool, call.arguments ?? {})),
    }),
    ...(item.modelWritten && { modelWritten: true }),
  }));
  const suite = {
    name: data.name ?? fileName.replace(/(\.suite)?\.json$/i, ''),
    system: data.system ?? '',
    tools: toolsWithExpected(data.tools ?? [], cases),
    cases,
  };
  const problem = limitProblem(suite);
  return problem ? refuse(problem) : { ok: true, value: suite };
}

function explain(issues: z.core.$ZodIssue[], lineOf: (path: (string | number)[]) => number): string {
  const lines = issues.slice(0, MAX_PROBLEMS_SHOWN).map((issue) => {
    const path = issue.path as (string | number)[];
    const place = issue.code === 'unrecognized_keys' ? [...path, ...issue.keys.slice(0, 1)] : path;
    return `Line ${lineOf(place)}: ${subjectAt(path)} ${issue.message}.`;
  });
  const others = issues.length - lines.length;
  return [...lines, ...(others > 0 ? [`And ${others} more.`] : [])].join('\n');
}

function subjectAt([field, index, ...inner]: (string | number)[]): string {
  if (typeof index !== 'number') return field === undefined ? 'the suite' : `"${field}"`;
  const item = `${field === 'cases' ? 'case' : 'tool'} ${index + 1}`;
  const places = inner.map((key) => (typeof key === 'number' ? `call ${key + 1}` : `"${key}"`));
  return [item, ...places].reverse().join(' of ');
}
