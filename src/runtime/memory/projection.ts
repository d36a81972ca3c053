import { asObject, isObject } from '../../schema/json.ts';
import type { Json, JsonObject } from '../../schema/types.ts';

/** `{a: 1}` or `["a"]` keeps only those fields, and `{a: 0}` all but those. A dot in a name reaches inside a field. */
export function project(record: JsonObject | undefined, projections: Json | undefined): Json {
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
