// Where definitions are in a file: alone, in a list, or inside a request or a reply.
import { asObject, isObject, own } from '../../schema/json.ts';
import type { Json } from '../../schema/types.ts';
import type { FileEntry } from '../reading/read-each.ts';

/** Keys that lead towards the definitions: those of requests, of SDK calls, of batch lines and of JSON-RPC. */
const AROUND = ['result', 'toolConfig', 'config', 'body', 'params', 'request'];
/** Keys that hold definitions, or further lists of them. */
const LISTS = ['tools', 'functions', 'functionDeclarations', 'function_declarations'];
/** Keys that hold one definition. */
const WRAPPERS = ['function', 'toolSpec'];
const SCHEMA_KEYS = ['inputSchema', 'input_schema', 'parameters'];

export interface Found extends FileEntry {
  /** The key that the definition is under, which tells the provider. */
  under: string | undefined;
}

export function findEntries(value: Json): Found[] {
  return entriesIn({ value, path: [], under: undefined }).filter((entry) => !isMessage(entry.value));
}

/** A log of requests has the same definitions on every line. */
export function withoutRepeats(entries: Found[]): Found[] {
  const seen = new Set<string>();
  return entries.filter(({ value }) => {
    const text = JSON.stringify(value);
    return !seen.has(text) && seen.add(text);
  });
}

/** A line of such a log that has no tools, and so is no faulty definition either. */
function isMessage(value: Json): boolean {
  return (
    isObject(value) && !('name' in value) && ['jsonrpc', 'messages', 'custom_id'].some((key) => key in value)
  );
}

function entriesIn(found: Found): Found[] {
  const { value, path, under } = found;
  if (Array.isArray(value))
    return value.flatMap((item, index) => entriesIn({ value: item, path: [...path, index], under }));
  if (!isObject(value) || SCHEMA_KEYS.some((key) => key in value)) return [found];

  const at = (key: string): Found => ({ value: own(value, key) ?? null, path: [...path, key], under: key });
  const wrapper = WRAPPERS.find((key) => isObject(value[key]));
  if (wrapper) return [at(wrapper)];
  const lists = LISTS.filter((key) => Array.isArray(value[key]) || isObject(value[key]));
  if (lists.length > 0) return lists.flatMap((key) => entriesIn(at(key)));
  const inner = AROUND.find((key) => LISTS.some((list) => list in asObject(value[key])));
  return inner ? entriesIn(at(inner)) : [found];
}
