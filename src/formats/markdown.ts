import { limit, noteOn } from '../source/adapt/notes.ts';
import { languageOf } from './code/language.ts';

const FENCE = /^[ \t]{0,4}```[ \t]*([\w+-]*)[^`]*$/;

interface Block {
  language: string;
  /** The index of its first line, and of the line after its last. */
  start: number;
  end: number;
}

/**
 * The code in a chat's answer or a README: its blocks in the language of the longest one, with every line where it
 * was. `undefined` if the text is no such prose.
 */
export function codeInProse(text: string): { code: string; problems: string[] } | undefined {
  const lines = text.split('\n');
  const blocks = blocksIn(lines);
  const [first] = blocks;
  if (!first) return undefined;
  // Code may hold a fence too, in a text or a comment.
  const before = lines.slice(0, first.start - 1).join('\n');
  if (languageOf({ name: '', text: before }) || /^\s*("""|\/\*|\{|(openapi|curl)\b)/.test(before))
    return undefined;

  const size = ({ start, end }: Block): number => lines.slice(start, end).join('').length;
  const [{ language } = first] = blocks.toSorted((one, other) => size(other) - size(one));
  const kept = lines.map(() => '');
  for (const block of blocks.filter((each) => each.language === language))
    for (let index = block.start; index < block.end; index++) kept[index] = lines[index] ?? '';
  const others = noteOn(
    blocks.flatMap((block) => (block.language === language ? [] : `line ${block.start}`)),
    (list) => limit(`Blocks in another language than the longest one were not read: ${list}.`),
  );
  return { code: kept.join('\n'), problems: others.map((note) => note.text) };
}

function blocksIn(lines: string[]): Block[] {
  const blocks: Block[] = [];
  let open: Block | undefined;
  for (const [index, line] of lines.entries()) {
    const [, language] = FENCE.exec(line) ?? [];
    if (language === undefined) continue;
    if (open) open.end = index;
    open = open ? undefined : { language: language.toLowerCase(), start: index + 1, end: lines.length };
    if (open) blocks.push(open);
  }
  return blocks;
}
