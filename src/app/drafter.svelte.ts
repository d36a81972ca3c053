import type { Asking, Progress, Proposal } from '../agent/drafting/ask.ts';
import { Inquiry } from './inquiry.svelte.ts';
import { inputRedactor } from './redaction/scanner.ts';
import type { SharedData } from './store/shared-data.svelte.ts';

export { MAX_ATTEMPTS } from '../agent/drafting/ask.ts';

/** Asks a model for something that the person may then accept. */
export class Drafter<Value> extends Inquiry<Proposal<Value>> {
  modelId = $state<string>();
  /** It stays until a later one replaces it, so that Stop or a failure loses nothing. */
  proposal = $state.raw<Proposal<Value>>();
  #progress = $state.raw<Progress>();
  readonly #data: SharedData;

  constructor(data: SharedData) {
    super();
    this.#data = data;
  }

  /** Only while the model is being asked. */
  get progress(): Progress | undefined {
    return this.isWaiting ? this.#progress : undefined;
  }

  async ask(question: (asking: Asking) => Promise<Proposal<Value>>): Promise<void> {
    const model = this.#data.models.resolve(this.modelId);
    if (!model || this.isWaiting) return;
    this.#progress = { attempt: 1, stage: 'asking', length: 0 };
    await this.start(async (signal) => {
      const onProgress = (progress: Progress): void => {
        if (!signal.aborted) this.#progress = progress;
      };
      return question({ model, hide: inputRedactor(this.#data.secretsFor([])), signal, onProgress });
    });
    this.proposal = this.answer ?? this.proposal;
  }
}
