/** A shorter secret would be found all over ordinary text. */
const SHORTEST_HIDDEN = 6;
const TELLING_START = 16;
const NAMED_ESCAPES: Record<string, string> = { '\n': 'n', '\r': 'r', '\t': 't', '\b': 'b', '\f': 'f' };
/** Perhaps escaped, and with the next line's indent. */
const LINE_BREAKS = /(?:[\r\n][ \t]*|\\{1,2}[rn])+/g;

export type Hide = <Value>(value: Value) => Value;

/** Gives a function that copies a JSON-like value with each secret as `[secret NAME]`. It guards against accidents only. */
export function secretHider(secrets: Iterable<[name: string, value: string]>): Hide {
  // The longest first, so that one secret inside another leaves no part of the longer one.
  const hidden = [...secrets]
    .filter(([, value]) => value.length >= SHORTEST_HIDDEN)
    .sort(([, a], [, b]) => b.length - a.length);
  if (hidden.length === 0) return (value) => value;
  const patternOf = (spell: (secret: string) => string[]): RegExp =>
    new RegExp(hidden.map(([, value]) => `(${spell(value).join('|')})`).join('|'), 'g');
  const [anyForm, base64] = [patternOf(spellings), patternOf(inBase64)];
  const mark = (groups: unknown[]): string =>
    `[secret ${hidden[groups.findIndex((group) => group !== undefined)]?.[0] ?? ''}]`;

  function inText(text: string): string {
    const marked = text.replace(anyForm, (_match, ...groups: unknown[]) => mark(groups));
    return replaceAcrossLines(marked, base64, mark);
  }

  function hide(value: unknown): unknown {
    if (typeof value === 'string') return inText(value);
    if (Array.isArray(value)) return value.map(hide);
    if (typeof value === 'number')
      return inText(String(value)) === String(value) ? value : inText(String(value));
    if (typeof value !== 'object' || value === null) return value;
    return Object.fromEntries(Object.entries(value).map(([key, child]) => [inText(key), hide(child)]));
  }
  return hide as Hide;
}

/** MIME and PEM wrap base64 into lines. Finds `pattern` as if they were one, and keeps the breaks outside it. */
function replaceAcrossLines(text: string, pattern: RegExp, mark: (groups: unknown[]) => string): string {
  const joined = text.replace(LINE_BREAKS, '');
  if (joined.length === text.length) return text;

  const breaks = text.matchAll(LINE_BREAKS);
  let next = breaks.next().value;
  let skipped = 0;
  /** Where a character of `joined` is in `text`. Must be asked in order. */
  function placeOf(index: number): number {
    for (; next && next.index <= index + skipped; next = breaks.next().value) skipped += next[0].length;
    return index + skipped;
  }

  let result = '';
  let end = 0;
  for (const match of joined.matchAll(pattern)) {
    result += text.slice(end, placeOf(match.index)) + mark(match.slice(1));
    end = placeOf(match.index + match[0].length - 1) + 1;
  }
  return result + text.slice(end);
}

function spellings(secret: string): string[] {
  const characters = Array.from(secret, anySpelling);
  // Messages cut a long value short, and what is left of a secret must go too.
  const cutShort =
    characters.length > TELLING_START ? [`${characters.slice(0, TELLING_START).join('')}.{0,100}?(?=…)`] : [];
  return [characters.join(''), ...cutShort, ...inBase64(secret)];
}

/** One character as itself, escaped for JSON or a repr (even twice over), or percent-encoded. */
function anySpelling(character: string): string {
  if (/[A-Za-z0-9]/.test(character)) return character;
  const units = character.split('').map((unit) => unit.charCodeAt(0).toString(16).padStart(4, '0'));
  const itself = units.map((unit) => `\\u${unit}`).join('');
  const bytes = Array.from(new TextEncoder().encode(character), (byte) => byte.toString(16).padStart(2, '0'));
  const named = NAMED_ESCAPES[character];
  const forms = [
    units.map((unit) => `\\\\{1,2}u${eitherCase(unit)}`).join(''),
    bytes.map((byte) => `(?:%|\\\\{1,2}x)${eitherCase(byte)}`).join(''),
    ...(named ? [`\\\\{1,2}${named}`] : []),
    ...(character === ' ' ? ['\\+'] : []),
    // Last, since % and \ also start the longer forms.
    character === '\\' ? '\\\\{1,4}' : `\\\\{0,3}${itself}`,
  ];
  return `(?:${forms.join('|')})`;
}

function eitherCase(hex: string): string {
  return hex.replace(/[a-f]/g, (digit) => `[${digit}${digit.toUpperCase()}]`);
}

/** Alone, and at each of the three places that it can have inside longer data, as in `user:secret`. */
function inBase64(secret: string): string[] {
  const bytes = Array.from(new TextEncoder().encode(secret), (byte) => String.fromCharCode(byte)).join('');
  const eitherAlphabet = (text: string): string => text.replaceAll('+', '[+-]').replaceAll('/', '[/_]');
  const alone = `${eitherAlphabet(btoa(bytes).replace(/=+$/, ''))}(?:=|%3[Dd]){0,2}`;
  const inside = [0, 1, 2].map((offset) => {
    const digitsOfSecretAlone = [Math.ceil((offset * 8) / 6), Math.floor(((offset + bytes.length) * 8) / 6)];
    return eitherAlphabet(btoa('\0'.repeat(offset) + bytes).slice(...digitsOfSecretAlone));
  });
  return [alone, ...inside];
}
