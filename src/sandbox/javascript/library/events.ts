import { defineMethods } from '../guest/define.ts';
import { INSPECT, shownAs, tagClasses } from './common.ts';
import { clock, fail } from './core.ts';

const LEGACY_CODES: Record<string, number | undefined> = {
  InvalidCharacterError: 5,
  NotFoundError: 8,
  NotSupportedError: 9,
  InvalidStateError: 11,
  SyntaxError: 12,
  InvalidAccessError: 15,
  TypeMismatchError: 17,
  NetworkError: 19,
  AbortError: 20,
  QuotaExceededError: 22,
  TimeoutError: 23,
  DataCloneError: 25,
};

export class DOMException extends Error {
  constructor(message = '', name = 'Error') {
    super(message);
    defineMethods(this, { name, code: LEGACY_CODES[name] ?? 0 });
  }
}

const stopped = new WeakSet<Event>();

export class Event {
  readonly type: string;
  readonly bubbles: boolean;
  readonly cancelable: boolean;
  readonly timeStamp = clock.elapsed();
  defaultPrevented = false;
  target: EventTarget | null = null;
  currentTarget: EventTarget | null = null;

  constructor(type: string, { bubbles = false, cancelable = false }: EventInit = {}) {
    this.type = type;
    this.bubbles = bubbles;
    this.cancelable = cancelable;
  }

  preventDefault(): void {
    this.defaultPrevented = this.cancelable;
  }

  stopPropagation(): void {
    // There is no tree for an event to travel through.
  }

  stopImmediatePropagation(): void {
    stopped.add(this);
  }
}

export class CustomEvent extends Event {
  readonly detail: unknown;

  constructor(type: string, options: CustomEventInit<unknown> = {}) {
    super(type, options);
    this.detail = options.detail ?? null;
  }
}

type Listener = ((event: Event) => unknown) | { handleEvent(event: Event): unknown };

export class EventTarget {
  /** By type, each listener with whether it is for one event only. */
  readonly #listeners = new Map<string, Map<Listener, boolean>>();

  addEventListener(
    type: string,
    listener: Listener | null,
    options?: { once?: boolean; signal?: AbortSignal },
  ): void {
    const listeners = this.#listeners.get(type) ?? new Map<Listener, boolean>();
    if (!listener || listeners.has(listener) || options?.signal?.aborted) return;
    this.#listeners.set(type, listeners.set(listener, Boolean(options?.once)));
    options?.signal?.addEventListener('abort', () => listeners.delete(listener));
  }

  removeEventListener(type: string, listener: Listener): void {
    this.#listeners.get(type)?.delete(listener);
  }

  dispatchEvent(event: Event): boolean {
    const listeners = this.#listeners.get(event.type);
    event.target = event.currentTarget = this;
    for (const [listener, once] of [...(listeners ?? [])]) {
      if (stopped.has(event) || !listeners?.has(listener)) continue;
      if (once) listeners.delete(listener);
      try {
        if (typeof listener === 'function') listener.call(this, event);
        else listener.handleEvent(event);
      } catch (error) {
        fail(error);
      }
    }
    event.currentTarget = null;
    return !event.defaultPrevented;
  }
}

const reasons = new WeakMap<AbortSignal, unknown>();

function abort(
  signal: AbortSignal,
  reason: unknown = new DOMException('This operation was aborted', 'AbortError'),
): void {
  if (signal.aborted) return;
  reasons.set(signal, reason);
  signal.dispatchEvent(new Event('abort'));
}

export class AbortSignal extends EventTarget {
  #handler: ((event: Event) => unknown) | null = null;
  readonly #callHandler = (event: Event): unknown => this.#handler?.(event);

  static abort(reason?: unknown): AbortSignal {
    const signal = new AbortSignal();
    abort(signal, reason);
    return signal;
  }

  static timeout(delay: number): AbortSignal {
    const signal = new AbortSignal();
    const reason = new DOMException('The operation was aborted due to timeout', 'TimeoutError');
    setTimeout(() => abort(signal, reason), delay);
    return signal;
  }

  static any(sources: Iterable<AbortSignal>): AbortSignal {
    const signal = new AbortSignal();
    for (const source of sources) {
      if (source.aborted) abort(signal, source.reason);
      else source.addEventListener('abort', () => abort(signal, source.reason));
    }
    return signal;
  }

  get aborted(): boolean {
    return reasons.has(this);
  }

  get reason(): unknown {
    return reasons.get(this);
  }

  get onabort(): ((event: Event) => unknown) | null {
    return this.#handler;
  }

  set onabort(handler: ((event: Event) => unknown) | null) {
    this.#handler = handler;
    this.addEventListener('abort', this.#callHandler);
  }

  throwIfAborted(): void {
    if (this.aborted) throw this.reason;
  }

  [INSPECT](): string {
    return shownAs('AbortSignal', { aborted: this.aborted });
  }
}

export class AbortController {
  readonly signal = new AbortSignal();

  abort(reason?: unknown): void {
    abort(this.signal, reason);
  }
}

tagClasses({ AbortController, AbortSignal, CustomEvent, DOMException, Event, EventTarget });
