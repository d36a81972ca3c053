import type { Connection } from '../storage/connection.ts';
import {
  DataStore,
  FIRST_CONVERSATION,
  type Conversation,
  type StoredVariable,
} from '../storage/data-store.ts';
import { ToolStore } from '../storage/tool-store.ts';
import { parseObjectText } from '../tool/arguments-text.ts';
import type { Attempt, JsonObject, Tool } from '../tool/types.ts';
import { secretsAmong, variableKey } from './access.ts';
import { HostGate } from './host-gate.svelte.ts';
import { Models } from './models.svelte.ts';

/** The variables and the conversation, which all tools share. An edit shows at once and is saved behind it. */
export class SharedData {
  readonly store: DataStore;
  readonly tools: ToolStore;
  readonly hosts: HostGate;
  readonly models = new Models();
  variables = $state.raw<StoredVariable[]>([]);
  conversation = $state.raw<Conversation>(FIRST_CONVERSATION);
  #edits = 0;
  #unsavedEdits = 0;

  constructor(connection: Connection) {
    this.store = new DataStore(connection);
    this.tools = new ToolStore(connection);
    this.hosts = new HostGate(this.tools);
  }

  readonly metadata: Attempt<JsonObject, string> = $derived(parseObjectText(this.conversation.metadataText));
  readonly context: Attempt<JsonObject, string> = $derived(parseObjectText(this.conversation.contextText));
  readonly namespaces: string[] = $derived([...new Set(this.variables.map(({ namespace }) => namespace))]);

  /** The name and value of each secret, with those that only these tools declare to be one. */
  secretsFor(tools: Tool[]): [string, string][] {
    return secretsAmong(this.variables, tools).map(({ name, value }) => [name, value]);
  }

  async load(): Promise<void> {
    const edits = this.#edits;
    const [variables, conversation] = await Promise.all([this.store.variables(), this.store.conversation()]);
    // What was typed meanwhile is newer, and its own write will load again.
    if (this.#edits !== edits || this.#unsavedEdits > 0) return;
    this.variables = variables;
    this.conversation = conversation;
  }

  setVariables(changed: StoredVariable[]): Promise<void> {
    const byKey = new Map(
      [...this.variables, ...changed].map((variable) => [variableKey(variable), variable]),
    );
    this.variables = [...byKey.values()];
    return this.#save(this.store.setVariables(changed));
  }

  editConversation(texts: Partial<Conversation>): Promise<void> {
    this.conversation = { ...this.conversation, ...texts };
    return this.#save(this.store.update([], (stored) => ({ ...stored, ...texts })));
  }

  async #save(writing: Promise<unknown>): Promise<void> {
    this.#edits++;
    this.#unsavedEdits++;
    await writing.finally(() => this.#unsavedEdits--);
    await this.load();
  }
}
