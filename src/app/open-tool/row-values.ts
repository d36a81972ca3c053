import { own, without } from '../../schema/json.ts';
import { propertyName, type Row } from '../../schema/rows/row.ts';
import type { Json, JsonObject } from '../../schema/types.ts';

/** Ties the values in Try it to their rows, so that one follows a rename, even through an empty or a taken name. */
export class RowValues {
  /** A row's `source` is the one part of it that no edit replaces. */
  readonly #held = new WeakMap<Row['source'], Json | undefined>();

  follow(values: JsonObject, before: Row[], after: Row[]): JsonObject {
    const [old, next] = [byName(before), byName(after)];
    for (const [name, row] of old) this.#held.set(row.source, own(values, name));
    const moved = [...next].flatMap(([name, row]) => {
      const value = this.#held.get(row.source);
      return value === undefined ? [] : [[name, value] as const];
    });
    return {
      ...Object.fromEntries(moved),
      ...without(values, ...old.keys(), ...moved.map(([name]) => name)),
    };
  }
}

/** Of two rows with one name, the first is the input. */
function byName(rows: Row[]): Map<string, Row> {
  const named = new Map<string, Row>();
  for (const row of rows) {
    const name = propertyName(row, true);
    if (name !== '' && !named.has(name)) named.set(name, row);
  }
  return named;
}
