import { languageOf } from './code/language.ts';

const FENCE = /^[ \t]{0,4}```[ \t]*([\w+-]*)[^`]*$/;
/** Each separate text costs a pass over the lines. */
const MAX_SEPARATE = 100;
/** Fences name one language in several ways. */
const LANGUAGES = [
  /^(js|ts|javascript|typescript)x?$/,
  /^py/,
  /^((ba|z)?sh|shell|console|curl)$/,
  /^ya?ml$/,
  /^$/,
];

interface Block {
  language: string;
  /** The index of its first line, and of the line after its last. */
  start: number;
  end: number;
}

/** The blocks of one language, with every line where it was. */
export interface CodeInProse {
  code: string;
  /** The line of the first opening fence. */
  line: number;
}

/** The code in a chat's answer or a README, the longest first. Empty if the text is no such prose. */
export function codeInProse(text: string): CodeInProse[] {
  const lines = text.split('\n');
  const blocks = blocksIn(lines);
  const [first] = blocks;
  if (!first) return [];
  // Code may hold a fence too, in a text or a comment.
  const before = lines.slice(0, first.start - 1).join('\n');
  if (languageOf({ name: '', text: before }) || /^\s*("""|\/\*|\{|(openapi|curl)\b)/.test(before)) return [];

  const groups = new Map<number | Block, Block[]>();
  for (const block of blocks) {
    // Pieces of a program belong together, but each JSON text stands alone.
    const key =
      blocks.length <= MAX_SEPARATE && /^\s*[[{]/.test(lines[block.start] ?? '')
        ? block
        : LANGUAGES.findIndex((names) => names.test(block.language));
    groups.set(key, [...(groups.get(key) ?? []), block]);
  }
  return Array.from(groups.values(), (group) => {
    const kept = lines.map(() => '');
    for (const { start, end } of group)
      for (let index = start; index < end; index++) kept[index] = lines[index] ?? '';
    return { code: kept.join('\n'), line: group[0]?.start ?? 1 };
  }).sort((one, other) => other.code.length - one.code.length);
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
