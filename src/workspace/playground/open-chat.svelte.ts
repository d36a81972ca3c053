import { userMessage } from '../../agent/messages.ts';
import { secretHider } from '../../runtime/secrets.ts';
import type { Chat, ChatSetup, ChatTurn } from '../../storage/chats.ts';
import type { Procedure } from '../../storage/procedures.ts';
import { causeOf } from '../notices.svelte.ts';
import { distinct, mentionsIn, problemWith, type Mention } from '../procedures/mentions.ts';
import { proceduresOf } from '../procedures/procedures.svelte.ts';
import type { Workspace } from '../workspace.svelte.ts';
import { answerOnce, type LiveChat, type StepPlan } from './answering.ts';
import { ChatCalls, conversationOf } from './calls.svelte.ts';
import { offerOf, systemFor, tickedIn } from './offer.ts';
import { nameFor, withTurn } from './transcript.ts';

export const MOST_STEPS = 100;

const NO_MODEL = 'There is no model yet. Set one up on the Models screen.';

/** Where a conversation is kept. */
export interface Keeper {
  read(): Chat;
  write(chat: Chat): void;
}

/** One conversation, which goes on while another screen is shown. */
export class OpenChat {
  /** As typed, and not yet sent. */
  message = $state('');
  /** Why the last thing that the person asked for was not done. */
  problem = $state<string>();
  /** Ahead of what is kept, while a model answers. */
  #live = $state.raw<Chat>();
  #stopper: AbortController | undefined;
  readonly #workspace: Workspace;
  readonly #keeper: Keeper;
  readonly #calls: ChatCalls;

  constructor(workspace: Workspace, keeper: Keeper) {
    this.#workspace = workspace;
    this.#keeper = keeper;
    this.#calls = new ChatCalls(workspace, this);
  }

  readonly chat: Chat = $derived.by(() => this.#live ?? this.#keeper.read());
  /** By itself, so that what follows from it is not worked out again for each piece of a reply. */
  readonly setup: ChatSetup = $derived(this.chat.setup);

  readonly procedure: Procedure | undefined = $derived.by(() =>
    proceduresOf(this.#workspace).find(this.setup.procedureId),
  );
  readonly #needed: Mention[] = $derived.by(() =>
    this.procedure ? proceduresOf(this.#workspace).mentionsOf(this.procedure) : [],
  );
  readonly procedureToolIds: string[] = $derived(
    this.#needed.flatMap(({ tool }) => (tool?.status === 'published' ? tool.id : [])),
  );
  readonly #ticked: string[] = $derived.by(() =>
    tickedIn(this.#workspace.library.all, this.setup, this.procedure !== undefined),
  );
  readonly toolIds: string[] = $derived([...new Set([...this.#ticked, ...this.procedureToolIds])]);
  readonly procedureProblems: string[] = $derived(
    this.#needed
      .filter(({ tool }) => !tool || !this.toolIds.includes(tool.id))
      .flatMap((mention) => problemWith(mention) ?? []),
  );

  get isRunning(): boolean {
    return this.#live !== undefined;
  }

  get questions(): ChatCalls['questions'] {
    return this.#calls.questions;
  }

  editSetup(change: Partial<ChatSetup>): void {
    this.problem = undefined;
    this.#save({ ...this.chat, setup: { ...this.setup, ...change } });
  }

  editContext(contextText: string): void {
    const setup = this.chat.turns.length > 0 ? this.setup : { ...this.setup, firstContextText: contextText };
    this.#save({ ...this.chat, contextText, setup });
  }

  tick(ids: string[], isTicked: boolean): void {
    const others = (this.setup.toolIds ?? this.#ticked).filter((id) => !ids.includes(id));
    this.editSetup({ toolIds: isTicked ? [...others, ...ids] : others });
  }

  async send(): Promise<void> {
    const prompt = secretHider(this.#workspace.data.secretsFor([]))(this.message.trim());
    if (!prompt || !this.#getReady(prompt)) return;
    this.message = '';
    await this.#ask(this.chat, prompt);
  }

  async askAgain(): Promise<void> {
    const last = this.chat.turns.at(-1);
    if (!last || !this.#getReady(last.prompt)) return;
    const { turns, messages } = this.chat;
    const before = { ...this.chat, turns: turns.slice(0, -1), messages: messages.slice(0, last.start) };
    await this.#ask(before, last.prompt);
  }

  /** After a failure, Stop or the step limit. An answer that broke off makes way for its replacement. */
  async goOn(): Promise<void> {
    if (!this.#getReady('')) return;
    await this.#answer(withTurn(this.chat, ({ steps }) => ({ steps: steps.filter(({ usage }) => usage) })));
  }

  stop(): void {
    this.#stopper?.abort();
  }

  /** Ticks the tools that the prompt asks for. False, with a `problem`, if it cannot be sent. */
  #getReady(prompt: string): boolean {
    if (this.isRunning) return false;
    const conversation = conversationOf(this.chat);
    const mentions = this.#mentionsIn(prompt);
    const lacksDrafts = !this.setup.usesDrafts && mentions.some(({ tool }) => tool?.status === 'draft');
    const problems = [
      this.#workspace.models.default ? undefined : NO_MODEL,
      conversation.ok ? undefined : conversation.error,
      ...mentions.map((mention) => problemWith(mention, this.setup.usesDrafts)),
      lacksDrafts ? 'Publish it, or use drafts under Setup.' : undefined,
    ];
    this.problem = problems.filter(Boolean).join(' ') || undefined;
    if (this.problem) return false;
    const lacking = mentions.flatMap(({ tool }) => (tool && !this.toolIds.includes(tool.id) ? tool.id : []));
    if (lacking.length > 0) this.tick(lacking, true);
    return true;
  }

  #ask(chat: Chat, prompt: string): Promise<void> {
    const turn = { prompt, start: chat.messages.length, toolIds: this.toolIds, steps: [] };
    return this.#answer({
      ...chat,
      name: chat.name || nameFor(prompt),
      turns: [...chat.turns, turn],
      messages: [...chat.messages, userMessage(prompt)],
    });
  }

  async #answer(chat: Chat): Promise<void> {
    const { signal } = (this.#stopper = new AbortController());
    this.#live = withTurn({ ...chat, updatedAt: Date.now() }, () => ({
      ending: undefined,
      error: undefined,
    }));
    const live: LiveChat = {
      read: () => this.chat,
      show: (shown) => (this.#live = shown),
      save: (saved) => this.#save(saved),
    };
    let end: Pick<ChatTurn, 'ending' | 'error'> = { ending: 'step-limit' };
    try {
      for (let count = 0; count < this.setup.stepLimit && end.ending === 'step-limit'; count++) {
        const { ending, error } = await answerOnce(live, await this.#plan(), this.#calls, signal);
        end = { ending, error: error?.message };
      }
    } catch (error) {
      end = { ending: 'failed', error: causeOf(error) };
      this.stop();
    }
    this.#save(withTurn(this.chat, () => end));
    this.#live = undefined;
  }

  async #plan(): Promise<StepPlan> {
    const { setup, procedure } = this;
    const model = this.#workspace.models.resolve(setup.modelId);
    if (!model) throw new Error(NO_MODEL);
    const procedureText = procedure ? proceduresOf(this.#workspace).textOf(procedure) : '';
    const prompts = this.chat.turns.map(({ prompt }) => prompt);
    const explainsUse = [procedureText, ...prompts].some((text) => this.#mentionsIn(text).length > 0);
    const offer = await offerOf(this.#workspace, this.toolIds, setup);
    return {
      model,
      offer,
      hide: secretHider(this.#workspace.data.secretsFor(offer.map(({ tool }) => tool))),
      system: systemFor(setup, procedureText, explainsUse),
      asked: this.#mentionsIn(prompts.at(-1) ?? '').flatMap(({ tool }) => tool?.id ?? []),
    };
  }

  #mentionsIn(text: string): Mention[] {
    return distinct(mentionsIn(text, this.#workspace.library));
  }

  #save(chat: Chat): void {
    if (this.isRunning) this.#live = chat;
    this.#keeper.write(chat);
  }
}
