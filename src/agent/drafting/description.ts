import { formatJson } from '../../schema/json.ts';
import { lineOfEntry, shownCode } from '../../tool/entry.ts';
import { offered } from '../../tool/offered.ts';
import type { Tool } from '../../tool/types.ts';
import { askUntilSound, fencedBlocks, type Asking, type Proposal, type ParsedReply } from './ask.ts';

/** Some providers refuse a longer one. */
const MAX_LENGTH = 1024;
const MAX_SOURCE_LENGTH = 12_000;

const SYSTEM = `You write the description of a tool. A language model reads it to decide whether to call the tool.
In two to four plain sentences, say what the tool does, when to use it, when not to, and what it returns.
Set it apart from the other tools. Claim nothing that the definition or the code does not show.
Answer with the description alone: no heading, no quotes, no Markdown.`;

export interface DescriptionRequest {
  tool: Tool;
  /** The tools that it might be taken for. */
  others: { name: string; description: string }[];
  /** What is known to be wrong with the present description. */
  advice: string[];
  /** What the person wants changed, if they said. */
  wish: string;
}

export function draftDescription(request: DescriptionRequest, asking: Asking): Promise<Proposal<string>> {
  const { tool, others, advice, wish } = request;
  const sections = {
    'The tool': formatJson(offered(tool)),
    'Its code': codeOfTool(tool)?.slice(0, MAX_SOURCE_LENGTH),
    'Other tools': others.map(({ name, description }) => `${name}: ${description}`).join('\n'),
    'Problems with the current description': advice.join('\n'),
    'What the author wants': wish.trim(),
  };
  const parts = Object.entries(sections).flatMap(([title, text]) => (text ? `${title}:\n${text}` : []));
  const prompt = [...parts, `Write a better description of ${tool.name}.`].join('\n\n');
  return askUntilSound({ system: SYSTEM, prompt, read: (reply) => readDescription(reply, tool) }, asking);
}

function readDescription(reply: string, tool: Tool): ParsedReply<string> {
  const value = (fencedBlocks(reply)[0]?.text ?? reply).trim().replace(/^["“]([^"“”]*)["”]$/, '$1');
  if (!value) return { faults: ['The description is empty.'] };
  if (/^[{[]/.test(value)) return { faults: ['The description must be plain sentences, not JSON.'] };
  if (value === tool.description?.trim()) return { faults: ['The description is the same as before.'] };
  const tooLong = `The description has ${value.length} characters; some providers take at most ${MAX_LENGTH}.`;
  return { value, faults: value.length > MAX_LENGTH ? [tooLong] : [] };
}

/** A file may hold many tools, so it is sent from a little above this one. */
function codeOfTool(tool: Tool): string | undefined {
  const line = lineOfEntry(tool) ?? 1;
  return shownCode(tool)
    ?.split('\n')
    .slice(Math.max(0, line - 5))
    .join('\n');
}

/** For code that holds its own description. Gives nothing unless exactly one plain literal spells the old one. */
export function withDescriptionInCode(source: string, old: string, description: string): string | undefined {
  const doubleQuoted = JSON.stringify(old);
  const singleQuoted = `'${doubleQuoted.slice(1, -1).replaceAll('\\"', '"').replaceAll("'", "\\'")}'`;
  const literals = [doubleQuoted, singleQuoted, `\`${old}\``];
  const [only, other] = Array.from(
    source.matchAll(/\bdescription["']?(?:: str)?\s*[:=]\s*|:\n[ \t]+"""\s*/g),
  ).flatMap((key) => {
    const start = key.index + key[0].length;
    const isDocstring = key[0].includes('"""');
    const literal = (isDocstring ? [old] : literals).find((text) => source.startsWith(text, start));
    const text = isDocstring ? description.replace(/["\\]/g, '\\$&') : JSON.stringify(description);
    return literal ? [{ start, end: start + literal.length, text }] : [];
  });
  if (!only || other) return undefined;
  return source.slice(0, only.start) + only.text + source.slice(only.end);
}
