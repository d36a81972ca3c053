import { parseObjectText } from '../../schema/arguments-text.ts';
import type { JsonObject, Result } from '../../schema/types.ts';
import { CONVERSATION, DataStore, FIRST_CONVERSATION, variableKey } from '../../storage/data-store.ts';
import type { StoredTool } from '../../storage/records.ts';
import type { Conversation, StoredVariable } from '../../storage/types.ts';
import type { Tool } from '../../tool/types.ts';
import { secretsAmong } from '../run/access.ts';
import { Collection, type StoreServices } from './collection.svelte.ts';
import { Declarations } from './declarations.svelte.ts';
import { TabSecrets } from './tab-secrets.svelte.ts';

/** The variables and the conversation, which all tools share. */
export class SharedData {
  readonly store: DataStore;
  readonly declarations: Declarations;
  readonly tabSecrets: TabSecrets;
  readonly #queue: StoreServices['queue'];
  readonly #variables: Collection<StoredVariable>;
  readonly #conversations: Collection<Conversation>;

  constructor(services: StoreServices, tools: Collection<StoredTool>) {
    this.#queue = services.queue;
    this.tabSecrets = new TabSecrets(services.notices);
    this.store = new DataStore(services.connection);
    this.declarations = new Declarations(tools);
    this.#variables = new Collection(services, {
      noun: 'variable',
      table: this.tabSecrets.guard(this.store.variableTable),
    });
    this.#conversations = new Collection(services, {
      noun: 'session',
      label: () => 'the metadata and context',
      table: this.store.conversationTable,
    });
    services.connection.onChange((change) => this.declarations.takeChange(change));
  }

  readonly variables: StoredVariable[] = $derived.by(() =>
    this.#variables.all.sort((a, b) => indexedDB.cmp([a.namespace, a.name], [b.namespace, b.name])),
  );
  readonly conversation: Conversation = $derived.by(
    () => this.#conversations.find(CONVERSATION) ?? FIRST_CONVERSATION,
  );
  readonly metadata: Result<JsonObject, string> = $derived(parseObjectText(this.conversation.metadataText));
  readonly context: Result<JsonObject, string> = $derived(parseObjectText(this.conversation.contextText));
  readonly namespaces: string[] = $derived([...new Set(this.variables.map(({ namespace }) => namespace))]);

  /** The variables, each as a secret if a stored tool declares it so. */
  async declaredVariables(): Promise<StoredVariable[]> {
    await this.declarations.load();
    return this.#withDeclarations(this.variables);
  }

  /** The name and value of each secret, with those that only a stored tool or one of these declares to be one. */
  async secretsFor(tools: Tool[]): Promise<[string, string][]> {
    await this.declarations.load();
    return this.secretsKnownNow(tools);
  }

  /** The same for a caller that cannot wait, and that has had `declarations` load. */
  secretsKnownNow(tools: Tool[]): [string, string][] {
    return secretsAmong(this.#withDeclarations(this.variables), tools).map(({ name, value }) => [
      name,
      value,
    ]);
  }

  async load(): Promise<void> {
    await Promise.all([this.#variables.load(), this.#conversations.load()]);
  }

  /** On a shared origin, takes the values of secrets out of the database if any are there. */
  async moveSecretsToTab(): Promise<void> {
    if (!this.tabSecrets.isShared) return;
    await this.declarations.load();
    const [stored] = await Promise.all([
      this.#queue.read(this.store.variableTable.read),
      this.#variables.load(),
    ]);
    const unmoved = stored.filter(({ name, value, secret }) =>
      secret ? value !== '' : this.declarations.isSecret(name),
    );
    if (unmoved.length === 0) return;
    this.tabSecrets.noteMoved(unmoved.filter(({ value }) => value !== '').map(({ name }) => name));
    // As they are now, since one may have been edited or deleted meanwhile.
    await this.setVariables(unmoved.flatMap((variable) => this.#variables.find(variableKey(variable)) ?? []));
  }

  setVariables(given: StoredVariable[]): Promise<void> {
    const { isShared } = this.tabSecrets;
    return this.#variables.put(...(isShared ? this.#withDeclarations(given) : given));
  }

  deleteVariable(variable: StoredVariable): Promise<void> {
    return this.#variables.delete(variableKey(variable));
  }

  editConversation(texts: Partial<Conversation>): Promise<void> {
    return this.#conversations.update(CONVERSATION, texts);
  }

  #withDeclarations(variables: StoredVariable[]): StoredVariable[] {
    return variables.map((each) =>
      this.declarations.isSecret(each.name) ? { ...each, secret: true } : each,
    );
  }
}
