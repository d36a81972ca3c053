import { asArray, formatJson } from '../../schema/json.ts';
import type { Json } from '../../schema/types.ts';
import { offered } from '../../tool/offered.ts';
import type { Tool } from '../../tool/types.ts';
import { askUntilSound, objectIn, type Asking, type Proposal, type ParsedReply } from '../drafting/ask.ts';
import type { Validate } from './judge.ts';
import { argumentsProblem, caseOf, promptKey, type Case } from './suite.ts';
import { caseShape } from './suite-file.ts';

const MAX_PROMPTS_QUOTED = 40;

const SYSTEM = `You write test cases that show whether a language model calls the right tool with the right arguments.
Each case is one message from a user, complete in itself, with the one call that should answer it.
- Write as real people do, and vary the tone and length. Do not name the tool or copy its description.
- Cover every tool. Include prompts that sit near the border between two tools.
- About one case in five should need no tool, though it is on a nearby subject. Its "tool" is null.
- "arguments" must be valid for the tool, and hold only values that the prompt settles.
Answer with one JSON object and nothing else:
{"cases": [{"prompt": "...", "tool": "tool_name", "arguments": {"input": "value"}}, {"prompt": "...", "tool": null}]}`;

export interface CasesRequest {
  tools: Tool[];
  /** The suite's cases so far. */
  known: Case[];
  count: number;
  /** What the cases should be about, if the person said. */
  wish: string;
  validate: Validate;
}

export function casesFromModel(request: CasesRequest, asking: Asking): Promise<Proposal<Case[]>> {
  const { tools, known, count, wish } = request;
  // A case holds the arguments of one item, even for a batch.
  const definitions = tools.map((tool) => offered({ ...tool, batch: false }));
  const prompts = known.slice(-MAX_PROMPTS_QUOTED).map(({ prompt }) => prompt.slice(0, 200));
  const prompt = [
    `The tools:\n${formatJson(definitions)}`,
    prompts.length > 0 && `These prompts exist already:\n${formatJson(prompts)}`,
    wish.trim() && `What the author wants:\n${wish.trim()}`,
    `Write ${count} new cases.`,
  ]
    .filter(Boolean)
    .join('\n\n');
  return askUntilSound({ system: SYSTEM, prompt, read: (reply) => readCases(reply, request) }, asking);
}

async function readCases(reply: string, request: CasesRequest): Promise<ParsedReply<Case[]>> {
  const object = objectIn(reply);
  if (!object.ok) return { faults: [object.error] };
  const keys = new Set(request.known.map(promptKey));
  const cases: Case[] = [];
  const faults: string[] = [];
  for (const [index, given] of asArray(object.value.cases).slice(0, request.count).entries()) {
    const made = await readCase(given, request);
    if (typeof made === 'string') faults.push(`Case ${index + 1}: ${made}`);
    else if (!keys.has(promptKey(made))) {
      keys.add(promptKey(made));
      cases.push({ ...made, modelWritten: true });
    }
  }
  if (cases.length > 0) return { value: cases, faults };
  return { faults: faults.length > 0 ? faults : ['"cases" must be a list of cases with new prompts.'] };
}

/** Gives the case, or why there is none. */
async function readCase(given: Json, { tools, validate }: CasesRequest): Promise<Case | string> {
  const { data, error } = caseShape.safeParse(given);
  if (!data)
    return error.issues.map(({ path, message }) => `${path.join('.') || 'it'} ${message}.`).join(' ');
  const item = caseOf(data.prompt.trim(), data.tool, data.arguments ?? {});
  if (!item.prompt) return 'the prompt is empty.';
  if (item.tool === null) return item;
  const tool = tools.find(({ name }) => name === item.tool);
  if (!tool) return `there is no tool named ${item.tool}.`;
  // A case may leave out an input that its prompt does not settle.
  const lenient = { ...tool, batch: false, inputSchema: { ...tool.inputSchema, required: [] } };
  const valid = await validate(lenient, item.argumentsText);
  return argumentsProblem(item, tool) ?? (valid.ok ? item : valid.error.message);
}
