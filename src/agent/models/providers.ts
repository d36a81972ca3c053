import type { LanguageModelV3, SharedV3ProviderOptions } from '@ai-sdk/provider';
import { withFlatRoot, withOpenAiRoot } from '../../formats/providers/schema/flat-root.ts';
import type { Reporter } from '../../formats/writable.ts';
import type { JsonObject, Schema } from '../../schema/types.ts';
import type { Message } from '../messages.ts';
import type { Model, ProviderName, ProviderSettings } from './model.ts';

export interface Provider {
  /** Where it is, unless the model says otherwise. */
  address?: string;
  /** Loads the provider's code. */
  open(name: string, settings: ProviderSettings): Promise<LanguageModelV3>;
  /** Takes the place of the network, for a provider that answers inside the page. */
  transport?(model: Model): Promise<typeof fetch>;
  /** For a request that lists the models. */
  listing?: { path: string; headers(key: string): Record<string, string> };
  options?(messages: Message[]): SharedV3ProviderOptions | undefined;
  /** What Export does to the root of a schema for this provider. */
  repairRoot?: (schema: Schema, report: Reporter) => Schema;
  /** Its name in the rules for the names of inputs, if it has any. */
  nameRules?: string;
  /** The media types that it reads inside a tool's result, and those that it reads only in a user's message. */
  files: { inResult?: RegExp; afterResults?: RegExp; needsOneText?: boolean };
  /** Sent with each tool. */
  strict?: boolean;
  /** It gives a call's arguments as values and not as text, so that every number has been a double. */
  roundsNumbers?: boolean;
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

const IMAGES_AND_PDF = /^(image\/(png|jpeg|gif|webp)|application\/pdf)$/;

/**
 * Claude's thinking is valid only after the system prompt, tools and messages that it was made under, all of which
 * can change here. The setting goes only with such thinking, since models that do not think by default lack it.
 */
function anthropicOptions(messages: Message[]): SharedV3ProviderOptions | undefined {
  const hasThinking = messages.some(
    ({ role, content }) =>
      role === 'assistant' &&
      content.some((part) => part.type === 'reasoning' && part.providerOptions?.anthropic),
  );
  if (!hasThinking) return undefined;
  return { anthropic: { thinking: { blockBinding: { prefixMismatchBehavior: 'drop_block' } } } };
}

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
  open: async (name, settings) =>
    (await import('./chat-completions/open.ts')).openChatCompletions(name, settings),
  options: () => ({ google: ANY_REPLY_SCHEMA }),
  repairRoot: withOpenAiRoot,
  // A tool's message holds only text.
  files: { afterResults: /^(image\/(png|jpeg|gif|webp)|application\/pdf|audio\/(wav|mp3|mpeg))$/ },
  cannotNameTool: true,
};

export const PROVIDERS: Record<ProviderName, Provider> = {
  openai: {
    address: 'https://api.openai.com/v1',
    open: async (name, settings) => (await import('@ai-sdk/openai')).createOpenAI(settings).responses(name),
    listing: OPENAI_LISTING,
    // A stored reply would be sent back as a reference, which is gone once the provider forgets it.
    options: () => ({ openai: { store: false, ...ANY_REPLY_SCHEMA } }),
    repairRoot: withOpenAiRoot,
    files: { inResult: IMAGES_AND_PDF },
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
    options: anthropicOptions,
    repairRoot: withFlatRoot,
    nameRules: 'Anthropic',
    files: { inResult: IMAGES_AND_PDF },
  },
  gemini: {
    address: 'https://generativelanguage.googleapis.com/v1beta',
    open: async (name, settings) => (await import('@ai-sdk/google')).createGoogleGenerativeAI(settings)(name),
    listing: { path: '/models?pageSize=1000', headers: (key) => ({ 'x-goog-api-key': key }) },
    withSchemas: withGeminiSchemas,
    nameRules: 'Gemini',
    roundsNumbers: true,
    files: {
      inResult: /^(image\/(png|jpeg|webp)|application\/pdf)$/,
      afterResults: /^(audio\/|video\/|image\/hei[cf]$)/,
      // For models before Gemini 3, the SDK answers the call once for each text.
      needsOneText: true,
    },
  },
  'openai-compatible': { ...CHAT_COMPLETIONS, listing: OPENAI_LISTING },
  ollama: {
    ...CHAT_COMPLETIONS,
    address: 'http://localhost:11434/v1',
    async open(name, settings) {
      const { throughOllama } = await import('./ollama/transport.ts');
      return CHAT_COMPLETIONS.open(name, { ...settings, fetch: throughOllama(settings.fetch) });
    },
    listing: OPENAI_LISTING,
    roundsNumbers: true,
    files: { afterResults: /^image\/(png|jpeg|webp)$/ },
  },
  browser: {
    ...CHAT_COMPLETIONS,
    files: {},
    transport: async ({ name }) => (await import('./browser/transport.ts')).fetchFromModel(name),
  },
};
