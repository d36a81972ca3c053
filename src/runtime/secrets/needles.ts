// What to look for in a text, and what must be around it there for it to be the secret.
import { binaryStringOf } from '../../schema/base64.ts';
import { isCommon, partsOf } from './parts.ts';

export interface Needle {
  name: string;
  text: string;
  /** It counts only where it stands alone. */
  isCommon: boolean;
  /** For a part in base64: its bytes, and how many others share the first group of three with them. */
  base64?: { bytes: string; offset: number };
}

/** A longer text is looked for in overlapping pieces, which bounds the work at each place in the text. */
const LONGEST_NEEDLE = 256;
/** Fewer bytes turn up in any long base64. */
const FEWEST_BYTES_IN_BASE64 = 4;
/** These scripts put no space around a word or a number. */
const UNSPACED = String.raw`[\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{scx=Hangul}\p{scx=Thai}]`;
const WORD_CHARACTER = String.raw`(?!${UNSPACED})[\p{L}\p{N}\p{M}_]`;
const WORD_END = new RegExp(`${WORD_CHARACTER}$`, 'u');
const WORD_START = new RegExp(`^${WORD_CHARACTER}`, 'u');
/** This many base64 digits in a row are data, in which `+` and `/` separate nothing. */
const BASE64_DATA = /[A-Za-z\d+/]{80}/;

export function needlesOf(name: string, secret: string): Needle[] {
  return partsOf(secret).flatMap((part) => {
    const shared = { name, isCommon: isCommon(part) };
    // A form writes a space as +.
    const plain = new Set([part, part.replaceAll(' ', '+')].flatMap(inPieces));
    const encoded = [...new Set(inPieces(utf8Of(part)))].flatMap(inBase64);
    return [...Array.from(plain, (text) => ({ text })), ...encoded].map((form) => ({ ...shared, ...form }));
  });
}

function inPieces(text: string): string[] {
  const pieces = [];
  const lastStart = Math.max(0, text.length - LONGEST_NEEDLE);
  for (let start = 0; start < lastStart; start += LONGEST_NEEDLE - 4)
    pieces.push(text.slice(start, start + LONGEST_NEEDLE));
  return [...pieces, text.slice(lastStart)];
}

/** One character for each byte, as `btoa` takes them. */
function utf8Of(text: string): string {
  return /[\u0080-\uffff]/.test(text) ? binaryStringOf(new TextEncoder().encode(text)) : text;
}

/** The digits that depend on these bytes alone, at each of the three places that they can have in longer data. */
function inBase64(bytes: string): Pick<Needle, 'text' | 'base64'>[] {
  if (bytes.length < FEWEST_BYTES_IN_BASE64) return [];
  return [0, 1, 2].flatMap((offset) => {
    const [first, end] = [Math.ceil((offset * 8) / 6), Math.floor(((offset + bytes.length) * 8) / 6)];
    const digits = btoa('\0'.repeat(offset) + bytes).slice(first, end);
    const alphabets = new Set([digits, digits.replaceAll('+', '-').replaceAll('/', '_')]);
    return Array.from(alphabets, (text) => ({ text, base64: { bytes, offset } }));
  });
}

/** What to redact, given that `needle` is at `start`. Gives `undefined` if it is there by chance. */
export function rangeOf(needle: Needle, text: string, start: number): [number, number] | undefined {
  const end = start + needle.text.length;
  if (!needle.base64) return !needle.isCommon || standsAlone(text, start, end) ? [start, end] : undefined;

  const { bytes, offset } = needle.base64;
  const groupStart = start - Math.ceil((offset * 8) / 6);
  if (needle.isCommon && !standsAloneInBase64(text, groupStart, bytes, offset)) return undefined;
  // The digits at each end hold a few of the secret's bits.
  const hasDigitBefore = offset > 0 && /[\w+/-]/.test(text.charAt(start - 1));
  const tail = (offset + bytes.length) % 3 > 0 ? /^[\w+/-]={0,2}/.exec(text.slice(end, end + 3)) : null;
  return [hasDigitBefore ? start - 1 : start, end + (tail?.[0].length ?? 0)];
}

function standsAlone(text: string, start: number, end: number): boolean {
  const [before, after] = [text.slice(Math.max(0, start - 2), start), text.slice(end, end + 2)];
  if (WORD_END.test(before) || WORD_START.test(after)) return false;
  // The digits of a fraction, a version or a date.
  if (/\d[.-]\d$/.test(before + text.charAt(start)) || /^\d[.-]\d/.test(text.charAt(end - 1) + after))
    return false;
  return !isInBase64Data(text, start, end);
}

function isInBase64Data(text: string, start: number, end: number): boolean {
  if (!/[+/]/.test(text.charAt(start - 1) + text.charAt(end))) return false;
  const around = text.slice(Math.max(0, start - 79), end + 79);
  return BASE64_DATA.test(around) && /[A-Z]{2}/.test(around);
}

function standsAloneInBase64(text: string, groupStart: number, bytes: string, offset: number): boolean {
  if (groupStart < 0) return false;
  const groupBefore = /^[\w+/-]{4}$/.exec(text.slice(Math.max(0, groupStart - 4), groupStart))?.[0] ?? '';
  const following = text.slice(groupStart, groupStart + 4 * Math.ceil((offset + bytes.length + 2) / 3));
  const digits = groupBefore + (/^[\w+/-]*/.exec(following)?.[0] ?? '');
  const whole = digits.length % 4 === 1 ? digits.slice(0, -1) : digits;
  const data = atob(whole.replaceAll('-', '+').replaceAll('_', '/'));
  const start = (groupBefore ? 3 : 0) + offset;
  const end = start + bytes.length;
  const isInText = /^[\s -~]*$/.test(data.charAt(start - 1) + data.charAt(end));
  return data.startsWith(bytes, start) && isInText && standsAlone(data, start, end);
}
