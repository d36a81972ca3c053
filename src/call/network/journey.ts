// A request and the redirects that it leads to: where they may go, and which credentials go with them.
import type { HeaderList, HttpRequest, HttpResponse } from '../../runtime/http/types.ts';
import { namesSecret } from '../../tool/credential-names.ts';
import type { HostAccess } from '../environment.ts';
import type { Reach } from './bridge-protocol.ts';
import { RequestError } from './send.ts';

export interface HopServices {
  send: (reach: Reach) => Promise<HttpResponse>;
  /** It may ask the person. */
  accessTo: (host: string) => Promise<HostAccess>;
}

export class Journey {
  readonly #first: HttpRequest;
  readonly #granted = new Set<string>();
  #followsAny = false;

  constructor(first: HttpRequest) {
    this.#first = first;
  }

  grant(host: string, access: Exclude<HostAccess, 'refused'>): void {
    this.#granted.add(host);
    this.#followsAny ||= access === 'granted-with-redirects';
  }

  /** Through the bridge, which alone can tell a public host from a local one. */
  async sendHop(from: string, host: string, { send, accessTo }: HopServices): Promise<HttpResponse> {
    if (this.#granted.has(host)) return send('granted');
    let refusal = new RequestError(
      'redirect',
      `${from} redirected to ${host}, which this tool is not granted. Allow that host, or allow redirects for ${from}.`,
    );
    if (this.#followsAny) {
      try {
        return await send('public');
      } catch (error) {
        // The host is a local one, and nothing was sent to it.
        if (!(error instanceof RequestError) || error.failure !== 'redirect') throw error;
        refusal = error;
      }
    }
    const access = await accessTo(host);
    if (access === 'refused') throw refusal;
    this.grant(host, access);
    return send('granted');
  }

  /**
   * Credentials are for the first origin. Every client passes a header such as `X-Api-Key` on, and urllib all of them.
   * A cookie that one of the `responses` set for the hop's host is left to the client's jar.
   */
  withoutCredentials(hop: HttpRequest, responses: HttpResponse[], warn: (text: string) => void): HttpRequest {
    const target = new URL(hop.url);
    if (isSameParty(new URL(this.#first.url), target)) return hop;

    const forTarget = responses.flatMap((response) => cookiesFor(target, response));
    const ownCookies = valuesOf(this.#first.headers, 'cookie')
      .flatMap(cookiesIn)
      .filter((cookie) => !forTarget.includes(cookie));
    const headers = hop.headers.flatMap(([name, value]): HeaderList => {
      if (!namesSecret(name)) return [[name, value]];
      const cookies = name.toLowerCase() === 'cookie' ? cookiesIn(value) : [];
      const kept = cookies.filter((cookie) => !ownCookies.includes(cookie));
      if (cookies.length > 0 && kept.length === cookies.length) return [[name, value]];
      const what = kept.length > 0 ? 'Part of the header' : 'The header';
      warn(`${what} ${name} was not sent on to ${target.origin}, since it may hold a credential.`);
      return kept.length > 0 ? [[name, kept.join('; ')]] : [];
    });
    return { ...hop, headers };
  }
}

/** As in requests and httpx, a move from HTTP to HTTPS on the usual ports counts. */
function isSameParty(first: URL, target: URL): boolean {
  return target.origin === first.origin || (!first.port && target.origin === `https://${first.hostname}`);
}

function cookiesFor({ hostname }: URL, { url, headers }: HttpResponse): string[] {
  return valuesOf(headers, 'set-cookie').flatMap((line) => {
    const domain = /;\s*domain=\.?([^;\s]+)/i.exec(line)?.[1]?.toLowerCase();
    const isFor = domain ? `.${hostname}`.endsWith(`.${domain}`) : hostname === new URL(url).hostname;
    return isFor ? cookiesIn(line).slice(0, 1) : [];
  });
}

function valuesOf(headers: HeaderList, wanted: string): string[] {
  return headers.flatMap(([name, value]) => (name.toLowerCase() === wanted ? value : []));
}

function cookiesIn(line: string): string[] {
  return line.split(';').map((cookie) => cookie.trim());
}
