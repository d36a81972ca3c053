import type { Environment } from '../../../call/environment.ts';
import { applyWrite, type MemoryWrite } from '../../../runtime/memory/writes.ts';
import { asObject, formatJson, isObject, own, withKey } from '../../../tool/json.ts';
import type { Json, JsonObject, StoreScope, Tool } from '../../../tool/types.ts';
import { host } from './host.ts';

export type Owners = Record<Exclude<StoreScope, 'app'>, string>;

const SCOPES = ['session', 'user', 'app'] as const;

/** The stores of one call, in a file like `{"app": {store: record}, "user": {id: {store: record}}, "session": …}`. */
export class MemoryFile {
  readonly #path: string;
  readonly #tool: Tool;
  readonly #owners: Owners;

  constructor(path: string, tool: Tool, owners: Owners) {
    this.#path = path;
    this.#tool = tool;
    this.#owners = owners;
  }

  read(): Environment['memory'] {
    const file = this.#load();
    const stores = SCOPES.flatMap((scope) =>
      Object.entries(objectAt(file, this.#placeOf(scope))).filter(([name]) => this.#scopeOf(name) === scope),
    );
    return Object.fromEntries(stores.map(([name, record]) => [name, asObject(record)]));
  }

  /** Reads the file again, so that what other calls wrote meanwhile stays. */
  commit(writes: MemoryWrite[]): void {
    if (writes.length === 0) return;
    let file = this.#load();
    for (const write of writes) {
      const place = [...this.#placeOf(this.#scopeOf(write.store)), write.store];
      file = withValueAt(file, place, applyWrite(objectAt(file, place), write));
    }
    host.writeFile(this.#path, `${formatJson(file)}\n`);
  }

  #load(): JsonObject {
    const file = parsed(host.readFile(this.#path)?.trim() || '{}');
    if (isObject(file)) return file;
    throw new Error(`The memory file ${this.#path} is not a JSON object. Mend it or delete it.`);
  }

  #scopeOf(store: string): StoreScope {
    return this.#tool.stores?.find(({ name }) => name === store)?.scope ?? 'session';
  }

  #placeOf(scope: StoreScope): string[] {
    return scope === 'app' ? [scope] : [scope, this.#owners[scope]];
  }
}

function parsed(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

function objectAt(root: JsonObject, place: string[]): JsonObject {
  return place.reduce((object, key) => asObject(own(object, key)), root);
}

function withValueAt(object: JsonObject, [key = '', ...rest]: string[], value: Json | undefined): JsonObject {
  return withKey(object, key, rest.length > 0 ? withValueAt(asObject(own(object, key)), rest, value) : value);
}
