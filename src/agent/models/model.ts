import { failure, type Result } from '../../schema/types.ts';

export type ProviderName = 'openai' | 'anthropic' | 'gemini' | 'openai-compatible' | 'ollama' | 'browser';

export interface Model {
  provider: ProviderName;
  /** As the provider knows it. */
  name: string;
  /** The provider's own address, if left out. */
  baseUrl?: string;
  key?: string;
}

/** All that it takes to reach a provider. */
export type Endpoint = Omit<Model, 'name'>;

/** The one spelling of an address, under which its key is kept. A pasted request path is taken off. */
export function readAddress(typed: string): Result<string, string> {
  const text = typed.trim();
  if (!/^https?:\/\//i.test(text) || !URL.canParse(text))
    return failure('A URL starts with http:// or https://, like http://localhost:11434/v1.');
  const { origin, pathname, username, password, search } = new URL(text);
  if (username || password || search)
    return failure('A URL cannot hold a password or a query. Give the API key separately.');
  const path = pathname.replace(/\/+$/, '').replace(/\/(chat\/completions|responses|messages)$/, '');
  return { ok: true, value: origin + path };
}

/** What every provider of the AI SDK takes. */
export interface ProviderSettings {
  baseURL: string;
  apiKey: string;
  fetch: typeof fetch;
}
