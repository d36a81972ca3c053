/** People's text as it may stand in a comment: no line break of any reader's can end that. */
export function oneLine(text: string): string {
  return text.replace(/[\p{Cc}\s]+/gu, ' ').trim();
}
