import type { Settler } from './conventions.ts';
import { quoted } from './types.ts';

/** Thousands may also be set apart by spaces or apostrophes, and in India by twos. */
function numberPattern(decimal: string, thousands: string): RegExp {
  const grouped = `[1-9]\\d{0,2}(?:[${thousands} '’]\\d{3})+|[1-9]\\d?(?:[${thousands}]\\d{2})+[${thousands}]\\d{3}`;
  return new RegExp(`^(?=[${decimal}]?\\d)(${grouped}|\\d*)(?:[${decimal}](\\d*))?(e[-+]?\\d+)?$`, 'i');
}

const WITH_POINT = numberPattern('.', ',');
const WITH_COMMA = numberPattern(',', '.');
const MAX_LENGTH = 400;

/** A number as a spreadsheet shows it, such as `(1.234,50 €)`, as a JSON literal with all its digits. */
export function readNumber(text: string, settler: Settler): string | undefined {
  if (text.length > MAX_LENGTH) return undefined;
  // Most cells are plain integers, which read the same in every way of writing.
  if (/^-?[1-9]\d*$/.test(text)) return text;
  const bare = text
    .replace(/\s+/g, ' ')
    .replace(/[−–]/g, '-')
    // Full-width forms only: normalising it all would turn 10² into 102.
    .replace(/[！-～]/g, (wide) => wide.normalize('NFKC'))
    .replace(/(?<![\d.,] ?) ?\p{Sc} ?| ?\p{Sc} ?(?![\d., ])/u, '')
    .trim()
    .replace(/^\((.*)\)$|^([^-+].*)-$/, '-$1$2');
  const [, sign, digits = '', percent] = /^(?:\+|(-))? ?(.*?) ?(%)?$/.exec(bare) ?? [];

  function literal(pattern: RegExp): string | undefined {
    const [found, whole = '', fraction, exponent = ''] = pattern.exec(digits) ?? [];
    if (found === undefined) return undefined;
    const integer = whole.replace(/\D/g, '').replace(/^0+/, '') || '0';
    return `${sign ?? ''}${integer}${fraction ? `.${fraction}` : ''}${exponent}`;
  }

  const number = settler.pick('decimal', text, { point: literal(WITH_POINT), comma: literal(WITH_COMMA) });
  if (number === undefined || !percent) return number;
  // Dividing by 100 would turn 1.1% into 0.011000000000000001.
  const [mantissa = '', exponent = 0] = number.split(/e/i);
  const fraction = String(Number(`${mantissa}e${Number(exponent) - 2}`));
  if (Number(number) === 0) return number;
  const way = settler.ask('percent', `is ${quoted(text)} ${fraction} or ${number}?`);
  return way && (way === 'whole' ? number : fraction);
}
