import type { Schema } from '../../schema/types.ts';

const MAX_DEPTH = 16;
const MAX_EXPANSIONS = 1000;

/** Writes named types out in place, and stops at one that holds itself or multiplies without measure. */
export class Expansion {
  readonly #open = new Set<string>();
  #count = 0;

  expand(name: string, build: () => Schema, cutShort: Schema = {}): Schema {
    if (this.#open.has(name) || this.#open.size >= MAX_DEPTH || ++this.#count > MAX_EXPANSIONS)
      return cutShort;
    this.#open.add(name);
    const schema = build();
    this.#open.delete(name);
    return schema;
  }
}
