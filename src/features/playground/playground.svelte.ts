import { DEFAULT_STEP_LIMIT } from '../../agent/turn.ts';
import { oncePerWorkspace } from '../../app/once-per-workspace.ts';
import { proceduresOf } from '../../app/procedures/procedures.svelte.ts';
import { screenHref } from '../../app/router.svelte.ts';
import { LiveDocuments } from '../../app/store/live-documents.svelte.ts';
import type { Workspace } from '../../app/workspace.svelte.ts';
import { parseObjectText } from '../../schema/arguments-text.ts';
import { chatStore, isChat, type Chat, type ChatSetup } from '../../storage/chats.ts';
import { readPreference, writePreference } from '../../storage/preferences.ts';
import { newId } from '../../storage/records.ts';
import { OpenChat } from './open-chat.svelte.ts';
import { forStorage } from './transcript.ts';

const FIRST_SETUP: ChatSetup = {
  system: '',
  usesDrafts: false,
  asksFirst: false,
  stepLimit: DEFAULT_STEP_LIMIT,
  metadataText: '{}',
};

export const playgroundOf = oncePerWorkspace((workspace) => new Playground(workspace));

function blankChat(setup: ChatSetup, id = newId()): Chat {
  const contextText = setup.firstContextText ?? '{}';
  return { id, name: '', updatedAt: Date.now(), setup, contextText, turns: [], messages: [] };
}

/** The conversations, and which of them is on screen. */
export class Playground {
  open = $state.raw<OpenChat>();
  /** The route names a conversation that this browser does not have. */
  isMissing = $state(false);
  readonly #workspace: Workspace;
  readonly #documents: LiveDocuments<Chat>;
  readonly #opened = new Map<string, OpenChat>();

  constructor(workspace: Workspace) {
    this.#workspace = workspace;
    this.#documents = new LiveDocuments(chatStore(workspace.connection), workspace, 'conversation');
  }

  /** Newest first. */
  get chats(): Chat[] {
    return this.#documents.all.toSorted((a, b) => b.updatedAt - a.updatedAt);
  }

  /** Follows the route. With no id it stays where the person was, so that they can mend a tool and come back. */
  async show(id: string | undefined): Promise<void> {
    await Promise.all([this.#documents.loaded, proceduresOf(this.#workspace).settle()]);
    const { workbench } = this.#workspace;
    if (workbench.screen !== 'playground' || workbench.itemId !== id) return;
    const stored = this.#documents.find(id);
    if (id === undefined) this.open ??= this.#start(this.#lastSetup);
    else this.open = stored && (this.#opened.get(id) ?? this.#opening(stored));
    this.isMissing = !this.open;
    this.#nameInRoute();
  }

  startNew(change: Partial<ChatSetup> = {}): void {
    const setup = { ...(this.open?.setup ?? this.#lastSetup), ...change };
    this.open = this.#start(setup);
    this.open.editSetup({});
    this.#workspace.workbench.go(screenHref('playground'));
  }

  /** In a new conversation, with no tools but its own. */
  async tryProcedure(procedureId: string): Promise<void> {
    await this.#documents.loaded;
    this.startNew({ procedureId, toolIds: undefined, usesDrafts: false });
  }

  async delete(id: string): Promise<void> {
    const { store } = this.#workspace.data;
    this.#opened.get(id)?.stop();
    this.#opened.delete(id);
    if (this.open?.chat.id === id) this.startNew();
    await this.#documents.delete(id);
    const stores = await store.memory({ scope: 'session', owner: id });
    await store.update(stores.map((address) => ({ address, change: () => undefined })));
  }

  get #lastSetup(): ChatSetup {
    const unsent = parseObjectText(readPreference('unsent-chat') ?? '');
    if (unsent.ok && isChat(unsent.value)) return unsent.value.setup;
    return this.chats[0]?.setup ?? FIRST_SETUP;
  }

  #start(setup: ChatSetup): OpenChat {
    return this.#opening(blankChat(setup));
  }

  /** A conversation is stored from its first message on. Until then only the latest one's setup is remembered. */
  #opening({ id, setup }: Chat): OpenChat {
    let unsent = $state.raw(blankChat(setup, id));
    const open = new OpenChat(this.#workspace, {
      read: () => this.#documents.find(id) ?? unsent,
      write: async (chat) => {
        // A turn that was stopped by a deletion must not bring the conversation back.
        if (!this.#opened.has(id)) return;
        if (chat.turns.length === 0) {
          unsent = chat;
          return writePreference('unsent-chat', JSON.stringify(chat));
        }
        const isFirst = !this.#documents.find(id);
        const storing = this.#documents.put(forStorage(chat));
        if (isFirst) {
          writePreference('unsent-chat', '');
          this.#nameInRoute();
        }
        await storing;
      },
    });
    this.#opened.set(id, open);
    return open;
  }

  #nameInRoute(): void {
    const { workbench } = this.#workspace;
    const id = this.#documents.find(this.open?.chat.id)?.id;
    if (id && workbench.screen === 'playground' && workbench.itemId !== id)
      workbench.go(screenHref('playground', id), { replace: true });
  }
}
