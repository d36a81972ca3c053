/** A set of the words of a text, which keeps long word lists short on the page. */
export function wordSet(text: string): ReadonlySet<string> {
  return new Set(text.trim().split(/\s+/));
}

export function wordsOf(text: string): string[] {
  return text.toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
}

/** `getHTTPStatus` is get, http, status; `listIDs` is list, ids. */
export function wordsOfName(name: string): string[] {
  return wordsOf(name.replace(/([a-z\d])(?=[A-Z])|([A-Z])(?=[A-Z](?!s(?![a-z]))[a-z])/g, '$1$2 '));
}

/** The same for `search` and `searches`, or `query` and `queries`. It is for comparing, not for showing. */
export function stemOf(word: string): string {
  if (word.length <= 3) return word;
  return word.replace(/ies$/, 'y').replace(/(?:es|e|(?<!s)s)$/, '');
}

export function stemSet(text: string): ReadonlySet<string> {
  return new Set(wordsOf(text).map(stemOf));
}

/** "A", "A and B" or "A, B and C". */
export function listed(items: string[]): string {
  return new Intl.ListFormat('en-GB').format(items);
}
