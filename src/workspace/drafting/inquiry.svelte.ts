import type { Asking, Progress, Proposal } from '../../agent/drafting/ask.ts';
import { secretHider } from '../../runtime/secrets.ts';
import { causeOf } from '../notices.svelte.ts';
import type { SharedData } from '../shared-data.svelte.ts';

export { MAX_ATTEMPTS } from '../../agent/drafting/ask.ts';

/** Asking a model for something that the person may then accept. */
export class Inquiry<Value> {
  modelId = $state<string>();
  /** Only while the model is being asked. */
  progress = $state.raw<Progress>();
  /** It stays until a later one replaces it. */
  proposal = $state.raw<Proposal<Value>>();
  failure = $state<string>();
  #stopper = new AbortController();
  readonly #data: SharedData;

  constructor(data: SharedData) {
    this.#data = data;
  }

  async ask(question: (asking: Asking) => Promise<Proposal<Value>>): Promise<void> {
    const model = this.#data.models.resolve(this.modelId);
    if (!model || this.progress) return;
    this.#stopper = new AbortController();
    const { signal } = this.#stopper;
    this.failure = undefined;
    this.progress = { attempt: 1, stage: 'asking', length: 0 };
    const onProgress = (progress: Progress): void => {
      if (!signal.aborted) this.progress = progress;
    };
    try {
      const proposal = await question({ model, hide: secretHider(this.#data.secrets), signal, onProgress });
      if (!signal.aborted) this.proposal = proposal;
    } catch (error) {
      if (!signal.aborted) this.failure = causeOf(error);
    }
    if (!signal.aborted) this.progress = undefined;
  }

  stop(): void {
    this.#stopper.abort();
    this.progress = undefined;
  }
}
