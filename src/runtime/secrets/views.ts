// A text with its escapes undone, so that a secret is looked for in one spelling and not in all that it can have.
import { percentDecoded } from './parts.ts';

export interface View {
  text: string;
  /** Where a range of this view is in the original text. */
  locate: (start: number, end: number) => [start: number, end: number];
  /** Lines were joined, so that what stood alone may now touch its neighbours. */
  isUnwrapped?: boolean;
}

const HEX = String.raw`[\da-fA-F]`;

/** One character as UTF-8, with `mark` before each byte. */
function utf8Pattern(mark: string): string {
  const more = `(?:${mark}[89abAB]${HEX})`;
  return `${mark}(?:[cdCD]${HEX}${more}|[eE]${HEX}${more}{2}|[fF][0-4]${more}{3}|${HEX}{2})`;
}

const PERCENT_ESCAPE = new RegExp(utf8Pattern('%'), 'g');
const BACKSLASH_ESCAPE = new RegExp(
  String.raw`${utf8Pattern(String.raw`\\x`)}|\\(?:U000${HEX}{5}|u${HEX}{4}|[nrtbf]|[^a-zA-Z\d])`,
  'g',
);
const NAMED_ESCAPES: Record<string, string> = { n: '\n', r: '\r', t: '\t', b: '\b', f: '\f' };
const HTML_ESCAPE = /&(?:amp|lt|gt|quot|apos|#\d{1,5}|#x[\da-f]{1,4});/gi;
const NAMED_ENTITIES: Record<string, string> = { amp: '&', lt: '<', gt: '>', quot: '"', apos: "'" };
/** As MIME wraps base64, and as `pprint` and `console.log` continue a string on the next line. */
const LINE_WRAP = /["'](?: \+)?\r?\n[ \t]*["']|[\r\n][ \t]*/g;

/** The text itself, and what it reads as once or twice unescaped, decoded from a URL or HTML, or unwrapped. */
export function viewsOf(text: string): View[] {
  const original: View = { text, locate: (start, end) => [start, end] };
  if (!/[\\%&\r\n]/.test(text)) return [original];
  const once = decoded(original, BACKSLASH_ESCAPE, unescaped);
  const twice = once && decoded(once, BACKSLASH_ESCAPE, unescaped);
  return [original, once, twice].flatMap((view) => {
    if (!view) return [];
    const fromUrl = decoded(view, PERCENT_ESCAPE, percentDecoded);
    const fromNestedUrl = fromUrl && decoded(fromUrl, PERCENT_ESCAPE, percentDecoded);
    const fromHtml = decoded(view, HTML_ESCAPE, entityDecoded);
    const unwrapped = decoded(view, LINE_WRAP, () => '');
    const views = [view, fromUrl, fromNestedUrl, fromHtml, unwrapped && { ...unwrapped, isUnwrapped: true }];
    return views.filter((each) => each !== undefined);
  });
}

function unescaped(escape: string): string {
  const rest = escape.slice(1);
  if (rest.length === 1) return NAMED_ESCAPES[rest] ?? rest;
  if (rest.includes('\\')) return percentDecoded(escape.replaceAll('\\x', '%'));
  return String.fromCodePoint(parseInt(rest.slice(1), 16));
}

function entityDecoded(entity: string): string {
  const name = entity.slice(1, -1).toLowerCase();
  return NAMED_ENTITIES[name] ?? String.fromCodePoint(Number(name.replace('#', '0')));
}

/** Gives `undefined` if there is nothing to decode. */
function decoded(source: View, escapes: RegExp, decode: (escape: string) => string): View | undefined {
  // For each escape: where its character is in the new text, and by how much the text has shrunk after it.
  const [starts, ends, shifts]: [number[], number[], number[]] = [[], [], [0]];
  let shift = 0;
  const text = source.text.replace(escapes, (escape: string, offset: number) => {
    const character = decode(escape);
    starts.push(offset - shift);
    ends.push(offset - shift + character.length);
    shifts.push((shift += escape.length - character.length));
    return character;
  });
  if (shift === 0) return undefined;
  const shiftAt = (places: number[], limit: number): number => shifts[countUpTo(places, limit)] ?? 0;
  return {
    text,
    locate: (start, end) => source.locate(start + shiftAt(ends, start), end + shiftAt(starts, end - 1)),
  };
}

/** How many of the sorted numbers are at most `limit`. */
function countUpTo(sorted: number[], limit: number): number {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((sorted[middle] ?? 0) <= limit) low = middle + 1;
    else high = middle;
  }
  return low;
}
