import { createOpenAICompatible } from '@ai-sdk/openai-compatible';
import type { LanguageModelV3 } from '@ai-sdk/provider';
import type { ProviderSettings } from '../providers.ts';
import { reasoningDetails } from './reasoning-details.ts';
import { withRegularStream } from './stream.ts';

export function openChatCompletions(name: string, settings: ProviderSettings): LanguageModelV3 {
  return createOpenAICompatible({
    ...settings,
    fetch: withRegularStream(settings.fetch),
    // Under this name it sends back the thought signatures of a Gemini model behind such an address.
    name: 'google',
    includeUsage: true,
    supportsStructuredOutputs: true,
    metadataExtractor: reasoningDetails,
  })(name);
}
