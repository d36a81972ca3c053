// Characters that a model reads and a person does not see, with which a definition can hide instructions.

/** Joiners, selectors and tags are part of these, and hide nothing there. */
const ORDINARY = [
  String.raw`\u{1F3F4}\u{E0067}\u{E0062}[\u{E0061}-\u{E007A}]{3}\u{E007F}`,
  String.raw`\p{Emoji}[\uFE0E\uFE0F]\u200D(?=\p{Extended_Pictographic})`,
  String.raw`\p{Emoji}[\uFE0E\uFE0F]`,
  String.raw`[\p{Extended_Pictographic}\p{Emoji_Modifier}]\u200D(?=\p{Extended_Pictographic})`,
  String.raw`[\p{Script=Arabic}\p{Script=Hebrew}\u0900-\u0DFF][\u200C-\u200F]`,
  String.raw`[\t\n\r]`,
];
const HIDDEN = String.raw`[\p{Default_Ignorable_Code_Point}\p{Cc}\p{Co}\uFFF9-\uFFFB]`;
const PATTERN = new RegExp(`${ORDINARY.join('|')}|((?:(?![\\t\\n\\r])${HIDDEN})+)`, 'gu');
/** Unicode has an invisible twin of each ASCII character, this far from it. */
const TAG_OFFSET = 0xe0000;

function replaceHidden(text: string, replace: (run: string) => string): string {
  return text.replace(PATTERN, (match, run: string | undefined) => (run ? replace(run) : match));
}

/** In any text or key of a value. */
export function hasHidden(value: unknown): boolean {
  if (typeof value === 'string') return withoutHidden(value) !== value;
  return typeof value === 'object' && value !== null && Object.entries(value).flat().some(hasHidden);
}

export function withoutHidden(text: string): string {
  return replaceHidden(text, () => '');
}

/** Each run of them in brackets: as the text that it spells, or else by code. */
export function revealHidden(text: string): string {
  return replaceHidden(text, (run) => {
    const codes = Array.from(run, (character) => character.codePointAt(0) ?? 0);
    const isSpelt = (code: number): boolean => code >= TAG_OFFSET + 0x20 && code < TAG_OFFSET + 0x7f;
    const shown = codes.map((code) =>
      isSpelt(code)
        ? String.fromCodePoint(code - TAG_OFFSET)
        : ` U+${code.toString(16).toUpperCase().padStart(4, '0')} `,
    );
    return `[hidden: ${shown.join('').replace(/ +/g, ' ').trim()}]`;
  });
}
