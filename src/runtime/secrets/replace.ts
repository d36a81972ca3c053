import { createScanner } from 'jsonc-parser';

export interface Edit {
  start: number;
  end: number;
  text: string;
}

/** The edits must be in order, and must not overlap. */
export function applyEdits(text: string, edits: Edit[]): string {
  const kept = edits.map(
    ({ start, text: inserted }, at) => text.slice(edits[at - 1]?.end ?? 0, start) + inserted,
  );
  return kept.join('') + text.slice(edits.at(-1)?.end ?? 0);
}

/** Whether the text is a JSON object, list or string. */
export function isJsonText(text: string): boolean {
  if (!/^\s*["[{]/.test(text)) return false;
  try {
    JSON.parse(text);
    return true;
  } catch {
    return false;
  }
}

/**
 * Changes the strings, keys and numbers of JSON text, and keeps its layout and all other digits. `change` gets a
 * number as it is written, and the key of a value. A number that it changes becomes a string.
 */
export function mapJsonText(
  json: string,
  change: (text: string, isNumber: boolean, key: string | undefined) => string,
): string {
  const scanner = createScanner(json, true);
  const edits: Edit[] = [];
  let [previous, key]: (string | undefined)[] = [];
  for (scanner.scan(); scanner.getTokenOffset() < json.length; scanner.scan()) {
    const [start, end] = [scanner.getTokenOffset(), scanner.getPosition()];
    const first = json.charAt(start);
    if (!/["\d-]/.test(first)) {
      key = first === ':' ? previous : undefined;
      continue;
    }
    previous = scanner.getTokenValue();
    const changed = change(previous, first !== '"', key);
    if (changed !== previous) edits.push({ start, end, text: JSON.stringify(changed) });
  }
  return applyEdits(json, edits);
}
