// The tool's own client follows redirects, so each hop comes as a request. This tells a hop from any other request.
import { targetOf } from '../../runtime/http/follow-redirects.ts';
import type { HttpRequest, HttpResponse } from '../../runtime/http/types.ts';
import type { Journey } from './journey.ts';

export interface Hop {
  journey: Journey;
  /** The host that redirected. */
  from: string;
}

export class ExpectedHops {
  readonly #hops: (Hop & { target: string })[] = [];

  /** Does nothing unless the response is a redirect. */
  expect(response: HttpResponse, journey: Journey): void {
    const target = targetOf(response);
    if (target) this.#hops.push({ journey, from: new URL(response.url).host, target: spellingOf(target) });
  }

  /** A redirect stands for one request, to the very URL that it names. */
  take({ url }: HttpRequest): Hop | undefined {
    if (this.#hops.length === 0 || !URL.canParse(url)) return undefined;
    const spelling = spellingOf(new URL(url));
    const index = this.#hops.findIndex(({ target }) => target === spelling);
    return index < 0 ? undefined : this.#hops.splice(index, 1)[0];
  }
}

/** Each client has its own idea of what to escape. */
function spellingOf({ origin, pathname, search }: URL): string {
  const unescaped = (pathname + search).replace(/%([\da-f]{2})/gi, (_, hex: string) =>
    String.fromCharCode(parseInt(hex, 16)),
  );
  return origin + unescaped;
}
