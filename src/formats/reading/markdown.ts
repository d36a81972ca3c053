import { languageOf } from '../code/language.ts';
import { isYaml } from '../data/yaml.ts';

const FENCE = /^([ \t]{0,8})(`{3,})[ \t]*([\w+-]*)[^`]*$/;
/** Each separate text costs a pass over the lines. */
const MAX_SEPARATE = 100;
/** Fences name one language in several ways. */
const LANGUAGES = [/^(js|ts|javascript|typescript)x?$/, /^py/, /^((ba|z)?sh|shell|console|curl)$/, /^$/];

interface Block {
  language: string;
  /** That of its fence, as in an item of a list. It is no part of the code. */
  indent: string;
  fence: string;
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
  if (!first || isInsideCode(first, lines)) return [];

  const groups = new Map<number | Block, Block[]>();
  for (const block of blocks) {
    // Pieces of a program belong together, but each JSON or YAML text stands alone.
    const isData = /^(ya?ml|json)/.test(block.language) || /^\s*[[{]/.test(lines[block.start] ?? '');
    const key =
      isData && blocks.length <= MAX_SEPARATE
        ? block
        : LANGUAGES.findIndex((names) => names.test(block.language));
    groups.set(key, [...(groups.get(key) ?? []), block]);
  }
  return Array.from(groups.values(), (group) => ({
    code: codeOf(group, lines),
    line: group[0]?.start ?? 1,
  })).sort((one, other) => other.code.length - one.code.length);
}

/** Code and YAML may hold a fence too, in a text or a comment. */
function isInsideCode({ start, indent }: Block, lines: string[]): boolean {
  const before = lines.slice(0, start - 1).join('\n');
  if (languageOf({ name: '', text: before }) || /^\s*("""|\/\*|\{|(openapi|curl)\b)/.test(before))
    return true;
  const outside = lines.slice(start).filter((line) => !line.startsWith(indent));
  return indent !== '' && isYaml({ name: '', text: [before, ...outside].join('\n') });
}

function codeOf(blocks: Block[], lines: string[]): string {
  const kept = lines.map(() => '');
  for (const { start, end, indent } of blocks) {
    lines.slice(start, end).forEach((line, index) => {
      kept[start + index] = line.startsWith(indent) ? line.slice(indent.length) : line;
    });
  }
  return kept.join('\n');
}

function blocksIn(lines: string[]): Block[] {
  const blocks: Block[] = [];
  let open: Block | undefined;
  for (const [index, line] of lines.entries()) {
    const [, indent = '', fence, language = ''] = FENCE.exec(line) ?? [];
    if (!fence) continue;
    if (!open) {
      open = { language: language.toLowerCase(), indent, fence, start: index + 1, end: lines.length };
      blocks.push(open);
    } else if (fence.length >= open.fence.length && indent.length < open.indent.length + 4) {
      // A shorter or deeper one is part of the code, as in a docstring.
      open.end = index;
      open = undefined;
    }
  }
  return blocks;
}
