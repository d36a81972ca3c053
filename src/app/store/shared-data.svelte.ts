import { parseObjectText } from '../../schema/arguments-text.ts';
import type { Result, JsonObject } from '../../schema/types.ts';
import type { Connection } from '../../storage/connection.ts';
import {
  DataStore,
  FIRST_CONVERSATION,
  type Conversation,
  type StoredVariable,
} from '../../storage/data-store.ts';
import { ToolStore } from '../../storage/tool-store.ts';
import type { Tool } from '../../tool/types.ts';
import { Models } from '../models.svelte.ts';
import { secretsAmong, variableKey } from '../run/access.ts';
import { HostGate } from '../run/host-gate.svelte.ts';
import { DeclaredSecrets } from './declared-secrets.svelte.ts';
import { TabSecrets } from './tab-secrets.svelte.ts';

/** The variables and the conversation, which all tools share. An edit shows at once and is saved behind it. */
export class SharedData {
  readonly store: DataStore;
  readonly tools: ToolStore;
  readonly hosts: HostGate;
  readonly declaredSecrets: DeclaredSecrets;
  readonly tabSecrets = new TabSecrets();
  readonly models = new Models(this.tabSecrets);
  variables = $state.raw<StoredVariable[]>([]);
  conversation = $state.raw<Conversation>(FIRST_CONVERSATION);
  #edits = 0;
  #unsavedEdits = 0;

  constructor(connection: Connection) {
    this.store = new DataStore(connection);
    this.tools = new ToolStore(connection);
    this.declaredSecrets = new DeclaredSecrets(this.tools);
    this.hosts = new HostGate(this.tools);
  }

  readonly metadata: Result<JsonObject, string> = $derived(parseObjectText(this.conversation.metadataText));
  readonly context: Result<JsonObject, string> = $derived(parseObjectText(this.conversation.contextText));
  readonly namespaces: string[] = $derived([...new Set(this.variables.map(({ namespace }) => namespace))]);

  /** The secrets and API keys that are set, for the person to keep somewhere else. */
  get secretsAsText(): string {
    const secrets = this.variables
      .filter(({ secret }) => secret)
      .map((each) => [variableKey(each), each.value]);
    const keys = this.models.all.map(({ baseUrl }) => [baseUrl, this.models.keyFor(baseUrl)]);
    const lines = [...secrets, ...keys].filter(([, value]) => value).map((pair) => pair.join(' '));
    return [...new Set(lines)].join('\n');
  }

  /** The name and value of each secret, with those that only a stored tool or one of these declares to be one. */
  secretsFor(tools: Tool[]): [string, string][] {
    const variables = this.variables.map((variable) => this.withDeclaration(variable));
    return secretsAmong(variables, tools).map(({ name, value }) => [name, value]);
  }

  async load(): Promise<void> {
    const edits = this.#edits;
    const [variables, conversation] = await Promise.all([this.store.variables(), this.store.conversation()]);
    // What was typed meanwhile is newer, and its own write will load again.
    if (this.#edits !== edits || this.#unsavedEdits > 0) return;
    this.variables = this.tabSecrets.fill(variables);
    this.conversation = conversation;
  }

  /** On a shared origin, takes the values of secrets out of the database if any are there. */
  async moveSecretsToTab(): Promise<void> {
    if (!this.tabSecrets.isShared) return;
    const [stored] = await Promise.all([this.store.variables(), this.declaredSecrets.load()]);
    const unmoved = stored.filter(({ name, value, secret }) =>
      secret ? value !== '' : this.declaredSecrets.has(name),
    );
    if (unmoved.length === 0) return;
    this.tabSecrets.noteMoved(unmoved.filter(({ value }) => value !== '').map(({ name }) => name));
    await this.setVariables(unmoved);
  }

  setVariables(given: StoredVariable[]): Promise<void> {
    const changed = this.tabSecrets.isShared ? given.map((each) => this.withDeclaration(each)) : given;
    const byKey = new Map(
      [...this.variables, ...changed].map((variable) => [variableKey(variable), variable]),
    );
    this.variables = [...byKey.values()];
    return this.#save(this.store.setVariables(this.tabSecrets.keep(changed)));
  }

  editConversation(texts: Partial<Conversation>): Promise<void> {
    this.conversation = { ...this.conversation, ...texts };
    return this.#save(this.store.update([], (stored) => ({ ...stored, ...texts })));
  }

  /** The variable as a secret, if a stored tool declares it so. */
  withDeclaration(variable: StoredVariable): StoredVariable {
    return this.declaredSecrets.has(variable.name) ? { ...variable, secret: true } : variable;
  }

  async #save(writing: Promise<unknown>): Promise<void> {
    this.#edits++;
    this.#unsavedEdits++;
    await writing.finally(() => this.#unsavedEdits--);
    await this.load();
  }
}
