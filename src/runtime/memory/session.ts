import { Validator } from '@cfworker/json-schema';
import { asObject, isObject } from '../../schema/json.ts';
import type { Json, JsonObject, Schema } from '../../schema/types.ts';
import { withEcmaPatterns } from '../schema/python-pattern.ts';
import { SESSION_META, applyWrite, type MemoryWrite } from './writes.ts';

export interface MemorySetup {
  records: Record<string, JsonObject>;
  schemas: Record<string, Schema>;
  maxBytes: number;
}

/** What `memory` asks, in either language. */
export interface MemoryRequest {
  action: 'get' | 'set' | 'delete';
  store: Json;
  /** The projections of `get`, or the fields of `set`. */
  data?: Json;
}

export type MemoryAnswer = { value: Json } | { error: string };

/** The memory stores as one run sees them. Nothing is kept unless its `writes` are committed. */
export class MemorySession {
  readonly #records: Map<string, JsonObject | undefined>;
  readonly #schemas: Map<string, Schema>;
  readonly #maxBytes: number;
  readonly #writes = new Map<string, MemoryWrite>();

  constructor({ records, schemas, maxBytes }: MemorySetup) {
    this.#records = new Map(Object.entries(records));
    this.#schemas = new Map(Object.entries(schemas));
    this.#maxBytes = maxBytes;
  }

  get writes(): MemoryWrite[] {
    return [...this.#writes.values()];
  }

  answer({ action, store, data }: MemoryRequest): MemoryAnswer {
    if (typeof store !== 'string' || store === '')
      return { error: 'A memory store is named by text that is not empty.' };
    if (action === 'get') return { value: project(this.#records.get(store), data) };
    if (store === SESSION_META) return { error: `The memory store ${SESSION_META} is read-only.` };
    if (action === 'delete') return this.#write({ store, cleared: true });
    if (!isObject(data)) return { error: `What is written to the memory store ${store} must be an object.` };
    return this.#write({ store, cleared: false, fields: data });
  }

  #write(write: MemoryWrite): MemoryAnswer {
    const { store } = write;
    const record = applyWrite(this.#records.get(store), write);
    const problem = record && recordProblem(record, this.#schemas.get(store), this.#maxBytes);
    if (problem) return { error: `The memory store ${store} ${problem}` };

    const earlier = this.#writes.get(store);
    this.#records.set(store, record);
    this.#writes.set(store, {
      store,
      cleared: write.cleared || (earlier?.cleared ?? false),
      fields: applyWrite(earlier?.fields, write),
    });
    return { value: null };
  }
}

/** The check must answer within the tool's call, in a worker without eval, which rules out Ajv. */
function recordProblem(record: JsonObject, schema: Schema | undefined, maxBytes: number): string | undefined {
  if (new TextEncoder().encode(JSON.stringify(record)).length > maxBytes)
    return `would pass its limit of ${maxBytes / 2 ** 20} MB.`;
  if (!schema) return undefined;
  try {
    const { errors } = new Validator(withEcmaPatterns(schema), '2020-12', false).validate(record);
    const causes = errors.filter(
      ({ keyword }) => !['properties', 'items', '$ref', 'false'].includes(keyword),
    );
    const lines = (causes.length > 0 ? causes : errors).map(
      ({ instanceLocation, error }) => `${instanceLocation.slice(2) || 'record'}: ${error}`,
    );
    return lines.length > 0 ? `would break its schema. ${lines.slice(0, 20).join(' ')}` : undefined;
  } catch (error) {
    return `has a schema that is not valid: ${(error as Error).message}`;
  }
}

/** `{a: 1}` or `["a"]` keeps only those fields, and `{a: 0}` all but those. A dot in a name reaches inside a field. */
function project(record: JsonObject | undefined, projections: Json | undefined): Json {
  if (!record) return null;
  const listed = typeof projections === 'string' ? [projections] : projections;
  const flags = Array.isArray(listed)
    ? listed.filter((name) => typeof name === 'string').map((name) => [name, 1] as const)
    : Object.entries(asObject(listed));
  const wanted = flags.filter(([, flag]) => flag).map(([name]) => name);
  const named = flags.map(([name]) => name);
  return wanted.length > 0 ? select(record, wanted, true) : select(record, named, false);
}

function select(object: JsonObject, paths: string[], keeps: boolean): JsonObject {
  const entries = Object.entries(object).flatMap(([key, value]): [string, Json][] => {
    const inner = paths
      .filter((path) => path.startsWith(`${key}.`))
      .map((path) => path.slice(key.length + 1));
    const within = (item: Json): Json => (isObject(item) ? select(item, inner, keeps) : item);
    if (!paths.includes(key) && inner.length > 0 && typeof value === 'object') {
      return [[key, Array.isArray(value) ? value.map(within) : within(value)]];
    }
    return paths.includes(key) === keeps ? [[key, value]] : [];
  });
  return Object.fromEntries(entries);
}
