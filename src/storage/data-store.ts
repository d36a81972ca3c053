import type { JsonObject } from '../schema/types.ts';
import { inBulk, type Connection, type Writing } from './connection.ts';
import { conversationShape, memoryShape, variableShape } from './record-shapes.ts';
import { newId } from './records.ts';
import { fits } from './shape.ts';
import type { Table } from './table.ts';
import type { Conversation, MemoryAddress, StoredMemory, StoredVariable } from './types.ts';

export const DEFAULT_NAMESPACE = 'Default';

export const FIRST_CONVERSATION: Conversation = { sessionId: 'first', metadataText: '{}', contextText: '{}' };

export const CONVERSATION = 'conversation';

/** A grant names a variable by this too, so that the same code cannot come back asking for another namespace's. */
export function variableKey({ namespace, name }: Pick<StoredVariable, 'namespace' | 'name'>): string {
  return `${namespace}/${name}`;
}

export interface MemoryUpdate {
  address: MemoryAddress;
  /** Gets the record as it is inside the transaction. `undefined` is an empty store. */
  change: (record: JsonObject | undefined) => JsonObject | undefined;
}

/** What tools read beside their arguments: variables, memory stores and the conversation. */
export class DataStore {
  readonly #connection: Connection;

  constructor(connection: Connection) {
    this.#connection = connection;
  }

  /** A variable is written whole, and the last write wins. */
  readonly variableTable: Table<StoredVariable> = {
    name: 'variables',
    writesTo: ['variables'],
    keyOf: variableKey,
    read: async () => {
      const stored = await this.#connection.read('variables').getAll();
      return this.#connection.valid('variables', stored, fits(variableShape));
    },
    async save(transaction, { key, patch }) {
      const variables = transaction.objectStore('variables');
      const stored = (patch ?? undefined) as StoredVariable | undefined;
      if (stored) await variables.put(stored);
      else
        for (const [namespace, name] of await variables.getAllKeys())
          if (variableKey({ namespace, name }) === key) await variables.delete([namespace, name]);
      return { outcome: 'saved', stored };
    },
  };

  /** The last write of each field wins. */
  readonly conversationTable: Table<Conversation> = {
    name: 'facts',
    writesTo: ['facts'],
    keyOf: () => CONVERSATION,
    read: async () => [
      conversationIn(this.#connection, await this.#connection.read('facts').get(CONVERSATION)),
    ],
    save: async (transaction, { patch }) => {
      const stored = await this.#changeConversation(transaction, (old) => ({ ...old, ...patch }));
      return { outcome: 'saved', stored };
    },
  };

  /** Of one scope and owner or, with none, all. */
  async memory(of?: Omit<MemoryAddress, 'name'>): Promise<StoredMemory[]> {
    return this.#validMemory(await this.#connection.read('memory').getAll(of && ownedBy(of)));
  }

  /** Changes memory and the conversation together, each from its latest state, so that no other write is lost. */
  update(
    memory: MemoryUpdate[],
    changeConversation?: (conversation: Conversation) => Conversation,
  ): Promise<void> {
    return this.#connection.write(['memory', 'facts'], async (transaction) => {
      const stores = transaction.objectStore('memory');
      for (const { address, change } of memory) {
        const { scope, owner, name } = address;
        const [old] = this.#validMemory([await stores.get([scope, owner, name])]);
        const record = change(old?.record);
        await (record ? stores.put({ scope, owner, name, record }) : stores.delete([scope, owner, name]));
      }
      if (changeConversation) await this.#changeConversation(transaction, changeConversation);
    });
  }

  /** Ends the session: its stores and the context go, and the metadata stays. */
  async startSession(): Promise<void> {
    await this.#connection.write(['memory', 'facts'], (transaction) =>
      this.#changeConversation(transaction, (old) => {
        inBulk(transaction.objectStore('memory').delete(ownedBy({ scope: 'session', owner: old.sessionId })));
        return { ...old, sessionId: newId(), contextText: '{}' };
      }),
    );
  }

  async #changeConversation(
    transaction: Writing,
    change: (old: Conversation) => Conversation,
  ): Promise<Conversation> {
    const facts = transaction.objectStore('facts');
    const changed = change(conversationIn(this.#connection, await facts.get(CONVERSATION)));
    await facts.put(changed, CONVERSATION);
    return changed;
  }

  #validMemory(stored: (StoredMemory | undefined)[]): StoredMemory[] {
    return this.#connection.valid('memory', stored, fits(memoryShape));
  }
}

/** The conversation that the stored fact holds, or the first one if it is absent or damaged. */
export function conversationIn(connection: Connection, fact: unknown): Conversation {
  if (fits(conversationShape)(fact)) return fact as Conversation;
  if (fact !== undefined) connection.onDamage?.({ table: 'facts', key: CONVERSATION, record: fact });
  return FIRST_CONVERSATION;
}

/** In IndexedDB's order of keys an array comes after all text. */
function ownedBy({ scope, owner }: Omit<MemoryAddress, 'name'>): IDBKeyRange {
  return IDBKeyRange.bound([scope, owner], [scope, owner, []]);
}
