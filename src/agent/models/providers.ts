import type { LanguageModelV3, SharedV3ProviderOptions } from '@ai-sdk/provider';
import type { JsonObject, Schema } from '../../tool/types.ts';
import type { Model, ProviderName } from './model.ts';

/** What every provider of the AI SDK takes. */
interface ProviderSettings {
  baseURL: string;
  apiKey: string;
  fetch: typeof fetch;
}

export interface Provider {
  /** Where it is, unless the model says otherwise. */
  address?: string;
  /** Loads the provider's code. */
  open(name: string, settings: ProviderSettings): Promise<LanguageModelV3>;
  /** Takes the place of the network, for a provider that answers inside the page. */
  transport?(model: Model): Promise<typeof fetch>;
  /** For a request that lists the models. */
  listing?: { path: string; headers(key: string): Record<string, string> };
  options?: SharedV3ProviderOptions;
  /** Sent with each tool. */
  strict?: boolean;
  /** It can be told to call some tool, but not which. */
  cannotNameTool?: boolean;
  /** Puts the tools' schemas into a request's body, where the SDK would not send them whole. */
  withSchemas?: (body: string, schemas: Schema[]) => string;
}

/** Stands for the address of a model that runs in the page. Nothing is sent to it. */
export const IN_BROWSER = 'browser://wllama';

const BROWSER_ACCESS = { 'anthropic-dangerous-direct-browser-access': 'true' };
/** Strict mode refuses most schemas, such as any with an optional property. */
const ANY_REPLY_SCHEMA = { strictJsonSchema: false };
const OPENAI_LISTING = { path: '/models', headers: (key: string) => ({ authorization: `Bearer ${key}` }) };

/** The SDK fills `parameters`, which loses bounds, patterns and defaults, and turns listed numbers into text. */
function withGeminiSchemas(body: string, schemas: Schema[]): string {
  const request = JSON.parse(body) as { tools?: { functionDeclarations: JsonObject[] }[] };
  for (const [index, declaration] of request.tools?.[0]?.functionDeclarations.entries() ?? []) {
    delete declaration.parameters;
    declaration.parametersJsonSchema = schemas[index] ?? {};
  }
  return JSON.stringify(request);
}

const CHAT_COMPLETIONS: Provider = {
  async open(name, settings) {
    const { createOpenAICompatible } = await import('@ai-sdk/openai-compatible');
    // Under this name it sends back the thought signatures of a Gemini model behind such an address.
    const provider = { name: 'google', includeUsage: true, supportsStructuredOutputs: true };
    return createOpenAICompatible({ ...settings, ...provider })(name);
  },
  options: { google: ANY_REPLY_SCHEMA },
  cannotNameTool: true,
};

export const PROVIDERS: Record<ProviderName, Provider> = {
  openai: {
    address: 'https://api.openai.com/v1',
    open: async (name, settings) => (await import('@ai-sdk/openai')).createOpenAI(settings).responses(name),
    listing: OPENAI_LISTING,
    // A stored reply would be sent back as a reference, which is gone once the provider forgets it.
    options: { openai: { store: false, ...ANY_REPLY_SCHEMA } },
    // Left unsaid, the provider rewrites the schema so that every input is required.
    strict: false,
  },
  anthropic: {
    address: 'https://api.anthropic.com/v1',
    open: async (name, settings) =>
      (await import('@ai-sdk/anthropic')).createAnthropic({ ...settings, headers: BROWSER_ACCESS })(name),
    listing: {
      path: '/models?limit=1000',
      headers: (key) => ({ ...BROWSER_ACCESS, 'anthropic-version': '2023-06-01', 'x-api-key': key }),
    },
  },
  gemini: {
    address: 'https://generativelanguage.googleapis.com/v1beta',
    open: async (name, settings) => (await import('@ai-sdk/google')).createGoogleGenerativeAI(settings)(name),
    listing: { path: '/models?pageSize=1000', headers: (key) => ({ 'x-goog-api-key': key }) },
    withSchemas: withGeminiSchemas,
  },
  'openai-compatible': { ...CHAT_COMPLETIONS, listing: OPENAI_LISTING },
  browser: {
    ...CHAT_COMPLETIONS,
    transport: async ({ name }) => (await import('./browser/transport.ts')).fetchFromModel(name),
  },
};
