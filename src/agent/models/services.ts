import type { ProviderName } from './model.ts';
import { PROVIDERS } from './providers.ts';

/** A place to get a model from, with what the Models screen fills in for it. */
export interface Service {
  provider: ProviderName;
  address: string;
  /** Where a person gets a key. Without it, a key is optional. */
  keysAt?: string;
  /** How to start it so that a page at this origin can use it. */
  setup?: (origin: string) => string;
}

function hosted(provider: ProviderName, keysAt: string): Service {
  return { provider, address: PROVIDERS[provider].address ?? '', keysAt };
}

const provider = 'openai-compatible';

export const SERVICES = {
  OpenAI: hosted('openai', 'https://platform.openai.com/api-keys'),
  Anthropic: hosted('anthropic', 'https://platform.claude.com/settings/keys'),
  Gemini: hosted('gemini', 'https://aistudio.google.com/apikey'),
  OpenRouter: { provider, address: 'https://openrouter.ai/api/v1', keysAt: 'https://openrouter.ai/keys' },
  Ollama: {
    provider: 'ollama',
    address: PROVIDERS.ollama.address ?? '',
    setup: (origin) => `OLLAMA_ORIGINS=${origin} ollama serve`,
  },
  'LM Studio': { provider, address: 'http://localhost:1234/v1', setup: () => 'lms server start --cors' },
  'llama.cpp': {
    provider,
    address: 'http://localhost:8080/v1',
    setup: () => 'llama-server --jinja --port 8080 -m model.gguf',
  },
  Other: { provider, address: '' },
} satisfies Record<string, Service>;

export type ServiceName = keyof typeof SERVICES;
