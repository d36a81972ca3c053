import { asArray, asObject, asText } from '../../schema/json.ts';
import type { Json, JsonObject } from '../../schema/types.ts';
import type { Endpoint } from './model.ts';
import { ModelError, explain, explainRefusal } from './model-error.ts';
import { fetchAlong, routeTo } from './route.ts';

/** Most providers list these beside the models that chat, and say nothing else that tells them apart. */
const NOT_FOR_CHAT = [
  /embed|rerank|moderation|^(davinci|babbage)-|^gpt-3\.5-turbo-instruct/i,
  /whisper|transcribe|realtime|lyria|(^|[-/])(tts|audio|live|speech)([-:]|$)/i,
  /dall-e|nano-banana|stable-diffusion|(^|[-/])(image|imagen|imagine|flux|sora|veo)([-:.]|$)/i,
];
/** As LM Studio, Together and others name the kinds of model that do not chat. */
const OTHER_KINDS = /embed|rerank|moderation|image|audio|video|transcribe/i;

/** The names of an endpoint's chat models, sorted. Rejects with a `ModelError`, or with the signal's reason. */
export async function listModels(endpoint: Endpoint, signal?: AbortSignal): Promise<string[]> {
  const route = routeTo(endpoint);
  const { listing } = route.provider;
  if (!listing) return [];
  try {
    const init = { headers: listing.headers(route.key), signal };
    const response = await fetchAlong(route)(route.address + listing.path, init);
    const { status, ok } = response;
    const body = await response.text();
    if (!ok && status !== 404)
      throw explainRefusal({ status, body, headers: Object.fromEntries(response.headers) }, route);
    const names = entriesIn(body)?.filter(canChat).map(nameOf).filter(Boolean);
    if (names) return [...new Set(names)].sort(new Intl.Collator('en', { numeric: true }).compare);
    const advice = 'Check the URL, which often ends in /v1, or type the name.';
    throw new ModelError('not-found', `${route.address} gave no list of models. ${advice}`);
  } catch (error) {
    signal?.throwIfAborted();
    throw explain(error, route);
  }
}

function entriesIn(body: string): JsonObject[] | undefined {
  try {
    const json = JSON.parse(body) as Json;
    const { data, models } = asObject(json);
    // Ollama, before it has a model.
    if (data === null) return [];
    return [data, models, json].find((list) => Array.isArray(list))?.map(asObject);
  } catch {
    return undefined;
  }
}

function nameOf({ id, name }: JsonObject): string {
  return asText(id) || asText(name).replace(/^models\//, '');
}

function canChat(entry: JsonObject): boolean {
  // OpenRouter says what each model gives, which is surer than its name.
  const { output_modalities: outputs, tokenizer } = asObject(entry.architecture);
  // A router lists all that any of its models gives.
  if (Array.isArray(outputs)) return tokenizer === 'Router' || outputs.every((output) => output === 'text');
  const methods = entry.supportedGenerationMethods;
  if (methods && !asArray(methods).includes('generateContent')) return false;
  if (asObject(entry.capabilities).completion_chat === false || OTHER_KINDS.test(asText(entry.type)))
    return false;
  return !NOT_FOR_CHAT.some((pattern) => pattern.test(nameOf(entry)));
}
