import type { HttpReply } from '../../../runtime/http/types.ts';
import type { ResultHead, Send } from '../protocol.ts';
import type { CryptoAnswer } from '../web-crypto.ts';
import type { Core } from './core.ts';

type Task = () => unknown;

/** The guest's half of the event loop: what it does when the worker wakes it. */
export class Tasks {
  readonly #send: Send;
  readonly #fail: Core['fail'];
  readonly #waiting = new Map<number, Task>();
  readonly #ticks: Task[] = [];
  #lastId = 0;

  constructor(send: Send, fail: Core['fail']) {
    this.#send = send;
    this.#fail = fail;
  }

  newId(): number {
    return ++this.#lastId;
  }

  /** Replaces what was waiting under that id. */
  after(delay: number, id: number, task: Task): void {
    this.#waiting.set(id, task);
    this.#send({ type: 'set-timer', id, delay });
  }

  cancel(id: number): void {
    if (this.#waiting.delete(id)) this.#send({ type: 'cancel', id });
  }

  readonly request: Core['request'] = ({ body, ...head }, onResult) => {
    const id = this.newId();
    this.#waiting.set(id, () => onResult(this.#readResult()));
    this.#send({ type: 'request', id, head }, ...(body ? [body] : []));
    return () => this.cancel(id);
  };

  readonly callCrypto: Core['callCrypto'] = (call, onAnswer) => {
    const id = this.newId();
    this.#waiting.set(id, () => onAnswer(this.#send({ type: 'read-result' }) as CryptoAnswer));
    this.#send({ type: 'crypto', id, call });
  };

  /** As in Node, a tick runs straight after a timer's callback, and otherwise once no promise job is left. */
  nextTick(task: Task): void {
    if (this.#ticks.push(task) === 1) this.after(-Number.MAX_SAFE_INTEGER, this.newId(), () => undefined);
  }

  microtask(task: Task): void {
    Promise.resolve()
      .then(() => task())
      .catch(this.#fail);
  }

  wake(id: number): void {
    const task = this.#waiting.get(id);
    this.#waiting.delete(id);
    this.microtask(() => {
      const running = task?.();
      for (const tick of this.#ticks) this.#watch(tick());
      this.#ticks.length = 0;
      return running;
    });
  }

  #watch(running: unknown): void {
    if (running instanceof Promise) running.catch(this.#fail);
  }

  #readResult(): HttpReply {
    const result = this.#send({ type: 'read-result' }) as ResultHead;
    if (!result.ok) return result;
    return {
      ok: true,
      response: { ...result.response, body: this.#send({ type: 'read-body' }) as Uint8Array },
    };
  }
}
