// Who is let in. A browser sets Host, Origin and Sec-Fetch-Mode itself, and a page can change none of them.
import type { IncomingMessage } from 'node:http';
import { isPaired } from './pairings.ts';
import { areEqual, newToken } from './tokens.ts';

export class Gate {
  /** For the page that the command serves. */
  readonly #pageToken = newToken();
  /** For `toolwright mcp`, which reads it from the state folder. */
  readonly clientToken = newToken();

  /** The token with which a page may connect, if there is one. `given` is the one that it holds. */
  tokenFor(request: IncomingMessage, given: string): string | undefined {
    const { origin = '', 'sec-fetch-mode': mode } = request.headers;
    // A tool's request has the mode `cors`, whether the page or a command sends it.
    if (isOwnPage(request)) return mode === 'same-origin' ? this.#pageToken : undefined;
    return isPaired(origin, given) ? given : undefined;
  }

  admitsPage(request: IncomingMessage): boolean {
    const token = tokenOf(request);
    return isOwnPage(request)
      ? areEqual(token, this.#pageToken)
      : isPaired(request.headers.origin ?? '', token);
  }

  admitsClient(request: IncomingMessage): boolean {
    return request.headers.origin === undefined && areEqual(tokenOf(request), this.clientToken);
  }
}

export function isOwnPage({ headers }: IncomingMessage): boolean {
  return headers.origin === `http://${headers.host}`;
}

/** The origin of a web page. A sandboxed frame or a file has none that could be told from any other's. */
export function webOriginOf({ headers: { origin = '' } }: IncomingMessage): string | undefined {
  return /^https?:/.test(origin) && URL.canParse(origin) && new URL(origin).origin === origin
    ? origin
    : undefined;
}

function tokenOf({ headers }: IncomingMessage): string {
  return headers['sec-websocket-protocol'] ?? '';
}
