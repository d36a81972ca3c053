// Changes to a person's file that leave the rest of it as they wrote it.
// jsonc-parser's own `modify` reformats the lines around an edit, and would be bundled into the first paint.
import { findNodeAtLocation, parseTree, type JSONPath, type Node } from 'jsonc-parser';
import { asObject, formatJson, isObject, own, sameJson, without } from '../../schema/json.ts';
import { parseJsonText } from '../../schema/json-text.ts';
import { MAX_FILE_DEPTH } from '../../schema/limits.ts';
import type { Json, JsonObject } from '../../schema/types.ts';

const BYTE_ORDER_MARK = '\ufeff';
/** Each removal parses the file again. */
const MOST_REMOVED_SINGLY = 20;

/** `text` has line feeds. It gets the line ends and the byte order mark of the file that it replaces. */
export function encodedLike(old: Uint8Array | undefined, text: string): Uint8Array<ArrayBuffer> {
  const before = new TextDecoder('utf-8', { ignoreBOM: true }).decode(old);
  const mark = before.startsWith(BYTE_ORDER_MARK) ? BYTE_ORDER_MARK : '';
  const hasCrlf = /^[^\n]*\r\n/.test(before);
  return new TextEncoder().encode(mark + (hasCrlf ? text.replace(/\r?\n/g, '\r\n') : text));
}

/** The JSON text with these fields as `wanted` has them. Its comments, spacing and order stay wherever they can. */
export function withFields(text: string, wanted: JsonObject, fields: string[]): string {
  const [old, order] = [valueOf(text), Object.keys(wanted)];
  let edited = text;
  function change(
    path: JSONPath,
    before: Json | undefined,
    after: Json | undefined,
    earlierKeys: JSONPath,
  ): void {
    if (sameJson(before, after)) return;
    const removed = keysRemoved(before, after);
    if (removed.length > 0 && removed.length <= MOST_REMOVED_SINGLY) {
      // From the last, so that the places of a list's other items hold.
      for (const key of removed.toReversed()) edited = withValue(edited, [...path, key], undefined, []);
      const rest = Array.isArray(before) ? after : without(asObject(before), ...removed.map(String));
      return change(path, rest, after, earlierKeys);
    }
    if (!onlyGrows(before, after)) return void (edited = withValue(edited, path, after, earlierKeys));
    const keys = Object.keys(after as JsonObject).map((key) => (Array.isArray(after) ? Number(key) : key));
    for (const [index, key] of keys.entries())
      change(
        [...path, key],
        own(before as JsonObject, `${key}`),
        own(after as JsonObject, `${key}`),
        keys.slice(index - 1, index),
      );
  }
  for (const field of fields)
    change([field], own(old, field), own(wanted, field), order.slice(0, order.indexOf(field)));

  // An edit can go wrong, as with a key that stands twice.
  const result = valueOf(edited);
  const isRight = Object.keys({ ...old, ...wanted }).every((field) =>
    sameJson(own(result, field), own(fields.includes(field) ? wanted : old, field)),
  );
  return isRight ? edited : `${formatJson(wanted)}\n`;
}

function valueOf(text: string): JsonObject {
  const parsed = parseJsonText(text, { maxDepth: MAX_FILE_DEPTH, lenient: true });
  return parsed.ok ? asObject(parsed.value.value) : {};
}

/** Of an object that keeps some of its keys, or of a list that only loses some of its items. */
function keysRemoved(before: Json | undefined, after: Json | undefined): JSONPath {
  if (isObject(before) && isObject(after)) {
    const gone = Object.keys(before).filter((key) => !Object.hasOwn(after, key));
    return gone.length < Object.keys(before).length ? gone : [];
  }
  if (!Array.isArray(before) || !Array.isArray(after) || after.length === 0) return [];
  const gone: number[] = [];
  for (const [index, item] of before.entries())
    if (!sameJson(item, after[index - gone.length])) gone.push(index);
  return before.length - gone.length === after.length ? gone : [];
}

/** Both are lists or both are objects, and the second starts with the keys of the first, which has some. */
function onlyGrows(before: Json | undefined, after: Json | undefined): boolean {
  if (!(isObject(before) && isObject(after)) && !(Array.isArray(before) && Array.isArray(after)))
    return false;
  const [oldKeys, keys] = [Object.keys(before), Object.keys(after)];
  return oldKeys.length > 0 && oldKeys.every((key, index) => key === keys[index]);
}

/** A new value goes after the last of `earlierKeys` that is there. */
function withValue(text: string, path: JSONPath, value: Json | undefined, earlierKeys: JSONPath): string {
  const root = parseTree(text, [], { allowTrailingComma: true });
  const find = (key: JSONPath[number] = ''): Node | undefined =>
    root && findNodeAtLocation(root, [...path.slice(0, -1), key]);
  const [key, node] = [path.at(-1), find(path.at(-1))];
  if (value === undefined) {
    const entry = typeof key === 'number' ? node : node?.parent;
    return entry ? withoutEntry(text, entry) : text;
  }
  const anchor = node ?? find(earlierKeys.findLast(find)) ?? root?.children?.at(-1);
  if (!anchor) return text;

  const [before, end] = [text.slice(0, anchor.offset), anchor.offset + anchor.length];
  const [indent = ''] = /^[ \t]*/.exec(before.slice(before.lastIndexOf('\n') + 1)) ?? [];
  const step = /^[ \t]+(?=")/m.exec(text)?.[0] ?? '  ';
  const written = JSON.stringify(value, null, step).replaceAll('\n', `\n${indent}`);
  if (node) return before + written + text.slice(end);

  const entry = typeof key === 'number' ? written : `${JSON.stringify(key)}: ${written}`;
  // A comment at the end of the line stays with what it is about.
  const [lineEnd, comma = '', comment = ''] = /^(,?)([ \t]*(?:\/\/.*)?)(?=\n)/.exec(text.slice(end)) ?? [];
  const added = lineEnd === undefined ? `, ${entry}` : `,${comment}\n${indent}${entry}${comma}`;
  return text.slice(0, end) + added + text.slice(end + (lineEnd?.length ?? 0));
}

function withoutEntry(text: string, { offset, length, parent }: Node): string {
  const [before, after] = [text.slice(0, offset).replace(/\n[ \t]*$/, ''), text.slice(offset + length)];
  if (/^\s*,/.test(after)) return before + after.replace(/^\s*,/, '');
  const previous = parent?.children?.at(-2);
  const end = previous ? previous.offset + previous.length : offset;
  return before.slice(0, end) + before.slice(end).replace(/^\s*,/, '') + after;
}
