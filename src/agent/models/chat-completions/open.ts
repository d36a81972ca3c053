import { createOpenAICompatible, type MetadataExtractor } from '@ai-sdk/openai-compatible';
import type { LanguageModelV3 } from '@ai-sdk/provider';
import { asArray, asObject, asText } from '../../../schema/json.ts';
import type { Json, JsonObject } from '../../../schema/types.ts';
import type { ProviderSettings } from '../model.ts';
import { withRegularStream } from './stream.ts';

/** Collects OpenRouter's signed reasoning, under the key whose fields the SDK copies into a message that it sends. */
const reasoningDetails: MetadataExtractor = {
  extractMetadata: () => Promise.resolve(undefined),
  createStreamExtractor() {
    let details: JsonObject[] | undefined;
    return {
      processChunk(chunk) {
        const [choice] = asArray(asObject(chunk as Json).choices);
        const pieces = asObject(asObject(choice).delta).reasoning_details;
        if (!Array.isArray(pieces)) return;
        // Some models want even an empty list back.
        details ??= [];
        for (const piece of pieces) add(details, asObject(piece));
      },
      buildMetadata: () => details && { openaiCompatible: { reasoning_details: details } },
    };
  },
};

/** A block of text comes in pieces, the last of which holds the signature of the whole. */
function add(details: JsonObject[], piece: JsonObject): void {
  const last = details.at(-1);
  const field = { 'reasoning.text': 'text', 'reasoning.summary': 'summary' }[asText(piece.type)];
  if (!field || !last || last.type !== piece.type || last.index !== piece.index || last.signature) {
    details.push({ ...piece });
    return;
  }
  const whole = asText(last[field]) + asText(piece[field]);
  const filled = Object.entries(piece).filter(([, value]) => value !== null && value !== '');
  Object.assign(last, Object.fromEntries(filled), { [field]: whole });
}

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
