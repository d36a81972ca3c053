import type { TestResult } from '../../runtime/testing/saved-test.ts';
import { asObject, isObject } from '../../schema/json.ts';
import { failure, type Result } from '../../schema/types.ts';
import { checkTool } from '../../tool/check.ts';
import { languageName } from '../../tool/languages.ts';
import type { CodeLanguage, Tool } from '../../tool/types.ts';
import {
  askUntilSound,
  fencedBlocks,
  objectIn,
  type Asking,
  type Proposal,
  type ParsedReply,
} from './ask.ts';
import { toolInstructions } from './tool-instructions.ts';

/** The rest of the format, such as limits and packages, is for a person to set. */
const DRAFTED_FIELDS = ['name', 'description', 'inputSchema', 'variables', 'hosts', 'tests'];
const MAX_TESTS = 10;
const MAX_MARKS = 10;
const QUOTED_LENGTH = 300;

export interface DraftedTool {
  tool: Tool;
  /** Empty if the tool has no tests, or could not be run at all. */
  results: TestResult[];
}

export interface ToolRequest {
  sentence: string;
  language: CodeLanguage;
  /** What is wrong with the schema or the syntax. */
  findProblems: (tool: Tool) => Promise<string[]>;
  /** What the editor would mark. */
  findMarks: (tool: Tool) => Promise<string[]>;
  /** In the sandbox, with nothing of the workspace and no network. */
  runTests: (tool: Tool) => Promise<TestResult[]>;
}

export function draftTool(request: ToolRequest, asking: Asking): Promise<Proposal<DraftedTool>> {
  const { sentence, language } = request;
  const system = toolInstructions(language);
  return askUntilSound({ system, prompt: sentence, read: (reply) => tryReply(reply, request) }, asking);
}

async function tryReply(reply: string, request: ToolRequest): Promise<ParsedReply<DraftedTool>> {
  const read = readTool(reply, request.language);
  if (!read.ok) return { faults: read.error };
  const tool = read.value;
  const problems = await request.findProblems(tool);
  if (problems.length > 0) return { faults: problems };

  const [results, marks] = await Promise.all([request.runTests(tool), request.findMarks(tool)]);
  const failures = results.filter(({ passed }) => !passed).map(describeFailure);
  return { value: { tool, results }, faults: [...gapsIn(tool), ...marks.slice(0, MAX_MARKS), ...failures] };
}

function readTool(reply: string, language: CodeLanguage): Result<Tool, string[]> {
  const refuse = (...error: string[]): Result<Tool, string[]> => failure(error);
  const definition = objectIn(reply);
  if (!definition.ok) return refuse(definition.error);
  const blocks = fencedBlocks(reply).filter(({ text }) => !/^\s*[{[]/.test(text));
  const code = blocks.find(({ text }) => /\bmain\b/.test(text)) ?? blocks[0];
  const source = code?.text ?? definition.value.source;
  if (!source) return refuse(`The code is missing. Put it in a fenced ${languageName(language).full} block.`);

  const fields = Object.entries(definition.value).filter(
    ([field, value]) => DRAFTED_FIELDS.includes(field) && !(Array.isArray(value) && value.length === 0),
  );
  const checked = checkTool({ formatVersion: 1, ...Object.fromEntries(fields), language, source });
  if (!checked.ok) return refuse(...checked.error.map(({ message }) => message));
  const isTooMany = (checked.value.tests?.length ?? 0) > MAX_TESTS;
  return isTooMany ? refuse(`Write at most ${MAX_TESTS} tests.`) : checked;
}

function gapsIn({ description, inputSchema: { properties }, tests = [] }: Tool): string[] {
  const undescribed = Object.entries(asObject(properties)).filter(
    ([, schema]) => !isObject(schema) || !schema.description,
  );
  const expecting = tests.map(({ expect = {} }) => Object.keys(expect));
  const checksResult = expecting.some((fields) => fields.length > 0 && !fields.includes('error'));
  return [
    !description?.trim() && 'The tool has no description.',
    ...undescribed.map(([name]) => `The input ${name} has no description.`),
    !checksResult && 'No test expects a result.',
  ].filter((gap) => typeof gap === 'string');
}

function describeFailure({ name, problem, run, differences }: TestResult): string {
  const quote = (value: unknown): string =>
    value === undefined ? 'nothing' : JSON.stringify(value).slice(0, QUOTED_LENGTH);
  const causes = differences.map(({ field, expected, actual }) => {
    if (field !== 'error' || expected !== undefined)
      return `Its "${field}" expects ${quote(expected)}, but the run gave ${quote(actual)}.`;
    const place = run.error?.line ? ` at line ${run.error.line}` : '';
    return `The run failed${place}: ${run.error?.message.slice(0, QUOTED_LENGTH) ?? ''}`;
  });
  return `The test "${name}" fails. ${problem ?? causes.join(' ')}`;
}
