import type { JsonObject } from '../schema/types.ts';
import type { StoreScope } from '../tool/types.ts';
import { inBulk, type Connection } from './connection.ts';
import { conversationShape, memoryShape, variableShape } from './record-shapes.ts';
import { newId } from './records.ts';
import { fits } from './shape.ts';

export const DEFAULT_NAMESPACE = 'Default';

export interface StoredVariable {
  namespace: string;
  name: string;
  value: string;
  secret: boolean;
}

/** `owner` is the session or the user whose store it is, and empty for the app's. */
export interface MemoryAddress {
  scope: StoreScope;
  owner: string;
  name: string;
}

export interface StoredMemory extends MemoryAddress {
  record: JsonObject;
}

/** What Try it stands in for. The texts are JSON as typed, and so may be unfinished. */
export interface Conversation {
  sessionId: string;
  metadataText: string;
  contextText: string;
}

export const FIRST_CONVERSATION: Conversation = { sessionId: 'first', metadataText: '{}', contextText: '{}' };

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

  async variables(): Promise<StoredVariable[]> {
    const stored = await this.#connection.read('variables').getAll();
    return this.#connection.valid('variables', stored, fits(variableShape));
  }

  setVariables(variables: StoredVariable[]): Promise<unknown> {
    return this.#connection.write(['variables'], (transaction) =>
      Promise.all(variables.map((variable) => transaction.objectStore('variables').put(variable))),
    );
  }

  deleteVariable({ namespace, name }: StoredVariable): Promise<void> {
    return this.#connection.write(['variables'], (transaction) =>
      transaction.objectStore('variables').delete([namespace, name]),
    );
  }

  /** Of one scope and owner or, with none, all. */
  async memory(of?: Omit<MemoryAddress, 'name'>): Promise<StoredMemory[]> {
    return this.#validMemory(await this.#connection.read('memory').getAll(of && ownedBy(of)));
  }

  async conversation(): Promise<Conversation> {
    return conversationIn(this.#connection, await this.#connection.read('facts').get('conversation'));
  }

  /** Changes memory and the conversation together, each from its latest state, so that no other write is lost. */
  update(
    memory: MemoryUpdate[],
    changeConversation?: (conversation: Conversation) => Conversation,
  ): Promise<void> {
    return this.#connection.write(['memory', 'facts'], async (transaction) => {
      const [stores, facts] = [transaction.objectStore('memory'), transaction.objectStore('facts')];
      for (const { address, change } of memory) {
        const { scope, owner, name } = address;
        const [old] = this.#validMemory([await stores.get([scope, owner, name])]);
        const record = change(old?.record);
        await (record ? stores.put({ scope, owner, name, record }) : stores.delete([scope, owner, name]));
      }
      if (!changeConversation) return;
      const conversation = conversationIn(this.#connection, await facts.get('conversation'));
      await facts.put(changeConversation(conversation), 'conversation');
    });
  }

  /** Ends the session: its stores and the context go, and the metadata stays. */
  startSession(): Promise<void> {
    return this.#connection.write(['memory', 'facts'], async (transaction) => {
      const facts = transaction.objectStore('facts');
      const old = conversationIn(this.#connection, await facts.get('conversation'));
      inBulk(transaction.objectStore('memory').delete(ownedBy({ scope: 'session', owner: old.sessionId })));
      await facts.put({ ...old, sessionId: newId(), contextText: '{}' }, 'conversation');
    });
  }

  #validMemory(stored: (StoredMemory | undefined)[]): StoredMemory[] {
    return this.#connection.valid('memory', stored, fits(memoryShape));
  }
}

/** The conversation that the stored fact holds, or the first one if it is absent or damaged. */
export function conversationIn(connection: Connection, fact: unknown): Conversation {
  if (fits(conversationShape)(fact)) return fact as Conversation;
  if (fact !== undefined) connection.onDamage?.({ table: 'facts', key: 'conversation', record: fact });
  return FIRST_CONVERSATION;
}

/** In IndexedDB's order of keys an array comes after all text. */
function ownedBy({ scope, owner }: Omit<MemoryAddress, 'name'>): IDBKeyRange {
  return IDBKeyRange.bound([scope, owner], [scope, owner, []]);
}
