import type { Tool } from '../types.ts';
import { isEnglish } from './english.ts';
import { fieldsOf, hasKeyword, isNullable, typesOf, type InputField } from './fields.ts';
import type { Advice } from './types.ts';
import { wordSet, wordsOf, wordsOfName } from './words.ts';

const TIME_NOUNS = wordSet('date dates time datetime timestamp deadline birthday birthdate dob');
const CHOICE_NOUNS = wordSet('status mode priority severity unit units direction format');

const GIVES_EXAMPLE = /["`“‘]|\B'|\b(?:e\.?g|example|such as|like|any|free|natural)\b/i;
const GIVES_FORMAT = /\d|\b(?:format|iso|rfc|unix|epoch|yy|dd|mm|hh)/i;
const GIVES_VALUES = /[,:(|/]|\n *[-*]|\b(?:or|one of|from|see|returned)\b/i;
const EXPLAINS_NULL = /\b(?:null|none|omit|unset|empty|blank|default|unless|if no|when no|leave|left out)/i;

/** One piece of advice at most for each input and each field inside one. */
export function adviseOnInputWording(tool: Tool): Advice[] {
  return fieldsOf(tool.inputSchema).flatMap((field) => {
    if (field.description === '') return needsDescription(field, tool) ? [undescribed(field)] : [];
    if (!isInEnglish(field, tool)) return [];
    if (lacksFormat(field)) return [noFormat(field)];
    if (lacksValues(field)) return [noValues(field)];
    return lacksMeaningOfNull(field) ? [noMeaningOfNull(field)] : [];
  });
}

function needsDescription({ name, parts, parent }: InputField, tool: Tool): boolean {
  const isFixed = hasKeyword(parts, 'const');
  // A docstring describes its parameters as "name: meaning".
  const isDescribedAbove = parent
    ? parent.description.split(/[^\w$-]+/).includes(name)
    : (tool.description ?? '').split(/\s+/).includes(`${name}:`);
  return !isFixed && !isDescribedAbove;
}

/** A description that only repeats the name is too short to show its language, so the tool's decides. */
function isInEnglish({ name, description }: InputField, tool: Tool): boolean {
  const nameWords = wordsOfName(name);
  const repeatsName = wordsOf(description).every((word) => nameWords.includes(word));
  return isEnglish(description) || (repeatsName && isEnglish(tool.description ?? ''));
}

function lacksFormat(field: InputField): boolean {
  const words = wordsOfName(field.name);
  const isTime =
    TIME_NOUNS.has(words.at(-1) ?? '') || /^date_(?:of|from|to)(?:_|$)|_at$/.test(words.join('_'));
  return isTime && isUnguidedText(field) && !GIVES_FORMAT.test(field.description);
}

function lacksValues(field: InputField): boolean {
  const isChoice = CHOICE_NOUNS.has(wordsOfName(field.name).at(-1) ?? '');
  return isChoice && isUnguidedText(field) && !GIVES_VALUES.test(field.description);
}

/** Text of which neither the schema nor the description gives a rule or an example. */
function isUnguidedText({ parts, itemParts, description }: InputField): boolean {
  const all = [...parts, ...itemParts];
  const isRuled = hasKeyword(all, 'format', 'pattern', 'enum', 'const', 'examples', 'example');
  return typesOf(all).includes('string') && !isRuled && !GIVES_EXAMPLE.test(description);
}

function lacksMeaningOfNull({ parts, description }: InputField): boolean {
  // A default of null is how generated schemas say "may be left out".
  const meansLeftOut = parts.some((part) => part.default === null);
  return isNullable(parts) && !meansLeftOut && !EXPLAINS_NULL.test(description);
}

function undescribed(field: InputField): Advice {
  return adviceOn(field, 'description', 'has no description', 'A model reads it to decide what to pass.');
}

function noFormat(field: InputField): Advice {
  const why = 'A model has to guess how to write a date or time unless it is shown, as in YYYY-MM-DD.';
  return adviceOn(field, 'format', 'does not give its format', why);
}

function noValues(field: InputField): Advice {
  const why = 'A model makes up a value unless the allowed ones are listed.';
  return adviceOn(field, 'values', 'does not list its allowed values', why);
}

function noMeaningOfNull(field: InputField): Advice {
  const why = 'A model cannot tell when to send null unless the description says.';
  return adviceOn(field, 'null', 'may be null but does not say what null means', why);
}

function adviceOn({ path }: InputField, rule: string, issue: string, why: string): Advice {
  return {
    // As JSON, because a name may itself hold a dot.
    id: `input-${rule}:${JSON.stringify(path)}`,
    about: 'inputs',
    message: `The input "${path.join('.')}" ${issue}.`,
    why,
  };
}
