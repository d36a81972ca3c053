import { readAddress, type Endpoint } from './model.ts';
import { ModelError, hostOf } from './model-error.ts';
import { IN_BROWSER, PROVIDERS, type Provider } from './providers.ts';

/** An endpoint that has been checked. */
export interface ModelRoute {
  provider: Provider;
  address: string;
  /** Empty if there is none. */
  key: string;
}

const PRIVATELY = { credentials: 'omit', referrerPolicy: 'no-referrer' } as const;
const PROBE_MS = 3000;
const OLLAMA_PORT = '11434';

/** Throws a `ModelError` for what a script or a person got wrong. */
export function routeTo({ provider: name, baseUrl, key: givenKey }: Endpoint): ModelRoute {
  if (!Object.hasOwn(PROVIDERS, name))
    throw new ModelError('setup', `A model's provider is one of ${Object.keys(PROVIDERS).join(', ')}.`);
  const provider = PROVIDERS[name];
  if (provider.transport) return { provider, address: IN_BROWSER, key: '' };
  const typed = baseUrl || provider.address;
  if (!typed) throw new ModelError('setup', `A model of the provider ${name} needs a base URL (baseUrl).`);
  const address = readAddress(typed);
  if (!address.ok) throw new ModelError('setup', address.error);
  const key = givenKey?.trim() ?? '';
  if (/[^!-~]/.test(key))
    throw new ModelError('key', 'The API key holds a space or a character that no key has. Copy it again.');
  const isOllama = name === 'openai-compatible' && new URL(address.value).port === OLLAMA_PORT;
  return { provider: isOllama ? PROVIDERS.ollama : provider, address: address.value, key };
}

/** A `fetch` that reaches the route's address and nothing else, and says why when it cannot. */
export function fetchAlong(route: ModelRoute): typeof fetch {
  // Ollama's own API lies beside its /v1.
  const root = route.provider === PROVIDERS.ollama ? route.address.replace(/\/v1$/, '') : route.address;
  return async (input, init) => {
    const { href } = new URL(input instanceof Request ? input.url : input);
    if (!href.startsWith(`${root}/`))
      throw new ModelError('setup', `The model's name leads away from ${route.address}.`);
    const headers = new Headers(init?.headers);
    // Where a browser sends the SDK's own, it is one more header that the server must allow.
    headers.delete('user-agent');
    if (!route.key) for (const name of ['authorization', 'x-api-key', 'x-goog-api-key']) headers.delete(name);

    // A browser would carry the key's header along a redirect.
    const response = await fetch(href, { ...init, ...PRIVATELY, headers, redirect: 'manual' }).catch(
      async () => {
        init?.signal?.throwIfAborted();
        throw await diagnose(route, init?.signal);
      },
    );
    if (response.type === 'opaqueredirect' || (response.status >= 300 && response.status < 400))
      throw new ModelError('setup', `${route.address} redirects elsewhere. Give the URL that it leads to.`);
    return response;
  };
}

/** A browser reports every failed request alike. Requests with no key show whether the server is there. */
async function diagnose(
  { address, key }: ModelRoute,
  stop: AbortSignal | null | undefined,
): Promise<ModelError> {
  const signal = AbortSignal.any([AbortSignal.timeout(PROBE_MS), ...(stop ? [stop] : [])]);
  const answers = (mode: RequestMode): Promise<boolean> =>
    fetch(`${address}/models`, { ...PRIVATELY, mode, signal }).then(
      () => true,
      () => false,
    );
  const host = hostOf(address);
  if (!(await answers('no-cors'))) {
    const advice = 'Check the URL, that the server is running, and that the browser lets this page reach it.';
    return new ModelError('unreachable', `${host} could not be reached. ${advice}`);
  }
  if (address === PROVIDERS.openai.address)
    return new ModelError(
      'key',
      `${host} hid its response from this page, as it does when the API key is ${key ? 'wrong' : 'missing'}.`,
    );
  if (await answers('cors')) {
    const text = `${host} is there, but dropped the request or does not allow its headers (CORS). Try again.`;
    return new ModelError('cut', text);
  }
  const text = `${host} is there, but does not allow cross-origin requests from this page (CORS). Allow this page's origin in the server's settings.`;
  return new ModelError('cors', text);
}
