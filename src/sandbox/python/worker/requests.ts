import type { HttpRequest, SendHttp } from '../../../runtime/http/types.ts';

/** The response without its body, as JSON text, then the body. See toolwright_guest/network.py. */
export type GuestResult = [head: string, body?: Uint8Array];

/** The requests of one run. */
export class Requests {
  readonly #http: SendHttp;
  readonly #open = new Map<number, AbortController>();

  constructor(http: SendHttp) {
    this.#http = http;
  }

  /** Python is waiting for an answer, perhaps in the middle of a call. */
  get isWaiting(): boolean {
    return this.#open.size > 0;
  }

  async send(number: number, head: string, body: Uint8Array): Promise<GuestResult> {
    const controller = new AbortController();
    this.#open.set(number, controller);
    const result = await this.#http({ ...(JSON.parse(head) as HttpRequest), body }, controller.signal);
    // Python has stopped waiting, and by now its heap may be another run's.
    if (!this.#open.delete(number)) return new Promise(() => undefined);
    if (!result.ok) return [JSON.stringify({ error: result.error })];
    const { body: received, ...rest } = result.response;
    return [JSON.stringify(rest), received];
  }

  abort(number: number): void {
    this.#open.get(number)?.abort();
    this.#open.delete(number);
  }
}
