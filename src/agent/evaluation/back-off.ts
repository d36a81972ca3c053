import { ModelError, type ModelErrorKind } from '../models/model-error.ts';

/** How often one request is tried in all, for the failures that may pass. */
const TRIES: Partial<Record<ModelErrorKind, number>> = { 'rate-limit': 8, server: 3, cut: 3, unreachable: 3 };
const FIRST_WAIT_MS = 1000;
const LONGEST_WAIT_MS = 60_000;
/** A provider that asks for more than this has a limit for the day, which is not worth waiting for. */
const LONGEST_ASKED_WAIT_MS = 5 * 60_000;

export interface Pause {
  /** Milliseconds since 1970. */
  until: number;
  isRateLimit: boolean;
}

/** Retries the requests to one model. While one of them waits, all do, since they share the provider's limit. */
export class BackOff {
  wasRateLimited = false;
  #resumesAt = 0;
  readonly #onPause: (pause: Pause) => void;

  constructor(onPause: (pause: Pause) => void) {
    this.#onPause = onPause;
  }

  /** Rejects with the last error, or with the signal's reason. */
  async retry<Result>(request: () => Promise<Result>, signal: AbortSignal): Promise<Result> {
    for (let tries = 1; ; tries++) {
      while (Date.now() < this.#resumesAt) await sleep(this.#resumesAt - Date.now(), signal);
      try {
        return await request();
      } catch (error) {
        if (!(error instanceof ModelError) || tries >= (TRIES[error.kind] ?? 1)) throw error;
        if ((error.retryAfterMs ?? 0) > LONGEST_ASKED_WAIT_MS) throw error;
        this.#pause(error, tries);
      }
    }
  }

  #pause({ kind, retryAfterMs = 0 }: ModelError, tries: number): void {
    // A provider's own figure is for one request, and so is only the least that is waited.
    const waitMs = Math.max(retryAfterMs, Math.min(FIRST_WAIT_MS * 2 ** (tries - 1), LONGEST_WAIT_MS));
    const isRateLimit = kind === 'rate-limit';
    this.wasRateLimited ||= isRateLimit;
    this.#resumesAt = Math.max(this.#resumesAt, Date.now() + waitMs);
    this.#onPause({ until: this.#resumesAt, isRateLimit });
  }
}

function sleep(ms: number, signal: AbortSignal): Promise<void> {
  signal.throwIfAborted();
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => {
      signal.removeEventListener('abort', stop);
      resolve();
    }, ms);
    function stop(): void {
      clearTimeout(timer);
      reject(signal.reason as Error);
    }
    signal.addEventListener('abort', stop, { once: true });
  });
}
