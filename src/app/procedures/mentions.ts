// `/use @tool`, in a procedure or in a message.
import type { ToolLink } from '../../storage/procedures.ts';
import type { Summary } from '../../storage/records.ts';

export interface ToolIndex {
  find(id: string | undefined): Summary | undefined;
  idNamed(name: string): string | undefined;
}

export interface Mention {
  /** Where the name is, without its `@`. */
  from: number;
  to: number;
  name: string;
  /** Absent if it is missing. */
  tool?: Summary;
}

const MENTION = /(?<![a-z\d/])\/use[^\S\n]+@([\w$-][\w$.-]*)/gi;
/** A name may end with these, but so may the sentence around it. */
const PUNCTUATION = /[._-]$/;
const MOST_PUNCTUATION = 6;

export function mentionsIn(text: string, tools: ToolIndex, bindings: ToolLink[] = []): Mention[] {
  const bound = new Map(bindings.map(({ name, toolId }) => [name, tools.find(toolId)]));

  return Array.from(text.matchAll(MENTION), ({ 0: whole, 1: written = '', index }) => {
    const from = index + whole.length - written.length;
    const readings = readingsOf(written);
    const name =
      readings.find((reading) => bound.get(reading)) ??
      readings.find((reading) => tools.idNamed(reading)) ??
      readings.find((reading) => !reading.endsWith('.')) ??
      written;
    return { from, to: from + name.length, name, tool: bound.get(name) ?? tools.find(tools.idNamed(name)) };
  });
}

/** Longest first. */
function readingsOf(written: string): string[] {
  const readings = [written];
  for (let name = written; PUNCTUATION.test(name) && readings.length <= MOST_PUNCTUATION;) {
    name = name.slice(0, -1);
    if (name) readings.push(name);
  }
  return readings;
}

/** Each tool once, in the order of its first mention. */
export function distinct(mentions: Mention[]): Mention[] {
  return [...new Map(mentions.map((mention) => [mention.name, mention])).values()];
}

export function bindingsFor(text: string, tools: ToolIndex): ToolLink[] {
  return distinct(mentionsIn(text, tools)).flatMap(({ name, tool }) =>
    tool ? { name, toolId: tool.id } : [],
  );
}

/** The text with the names that its tools have now. */
export function withCurrentNames(text: string, tools: ToolIndex, bindings: ToolLink[]): string {
  return withNames(text, mentionsIn(text, tools, bindings), ({ name }) => name);
}

/** A mention whose tool is missing, or gets no name, stays as it is. */
export function withNames(
  text: string,
  mentions: Mention[],
  nameOf: (tool: Summary) => string | undefined,
): string {
  let renamed = '';
  let position = 0;
  for (const { from, to, name, tool } of mentions) {
    renamed += text.slice(position, from) + ((tool && nameOf(tool)) ?? name);
    position = to;
  }
  return renamed + text.slice(position);
}

/** Why the tool cannot be used, if it cannot. */
export function problemWith({ name, tool }: Mention, allowsDrafts = false): string | undefined {
  if (!tool) return `No tool is named ${name}.`;
  if (tool.status === 'archived') return `${tool.name} is archived.`;
  return tool.status === 'draft' && !allowsDrafts ? `${tool.name} is not published.` : undefined;
}
