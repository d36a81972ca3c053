import type { LanguageModelV3StreamPart, SharedV3ProviderMetadata } from '@ai-sdk/provider';
import { parseArguments } from '../schema/arguments-text.ts';
import { isObject } from '../schema/json.ts';
import { claimName } from '../tool/name.ts';
import { endingOf, type Ending } from './ending.ts';
import type { AssistantMessage } from './messages.ts';

interface Prose {
  type: 'text' | 'reasoning';
  text: string;
  providerOptions?: SharedV3ProviderMetadata;
}

type Finish = Extract<LanguageModelV3StreamPart, { type: 'finish' }>;

/** Puts the pieces of a stream together as the message that the provider wants back. */
export class ModelReply {
  readonly calls: { id: string; wireName: string; argumentsText: string }[] = [];
  finish: Finish | undefined;
  /** The types of the provider's own events. OpenAI's say more about the ending than the SDK passes on. */
  readonly #eventTypes = new Set<unknown>();
  readonly #content: AssistantMessage['content'] = [];
  readonly #unfinished = new Map<string, Prose>();
  readonly #callIds: Set<string>;

  constructor(earlierCallIds: string[]) {
    this.#callIds = new Set(earlierCallIds);
  }

  get text(): string {
    return this.#content.map((part) => (part.type === 'text' ? part.text : '')).join('');
  }

  /** Nothing, if the stream just stopped. The SDK closes such a stream as if it had finished, for no reason. */
  get ending(): Ending | 'error' | undefined {
    const reason = this.finish?.finishReason;
    if (!reason || (reason.unified === 'other' && !reason.raw)) return undefined;
    const ending = endingOf(reason);
    if (ending !== 'complete') return ending;
    if (this.#eventTypes.has('response.refusal.delta')) return 'refused';
    const hasLostCalls = reason.unified === 'tool-calls' && this.calls.length === 0;
    return hasLostCalls || this.#eventTypes.has('response.incomplete') ? 'unknown' : 'complete';
  }

  /** Providers refuse blank text. */
  get message(): AssistantMessage {
    const content = this.#content.filter((part) => part.type !== 'text' || part.text.trim() !== '');
    const openaiCompatible = this.finish?.providerMetadata?.openaiCompatible;
    return { role: 'assistant', content, ...(openaiCompatible && { providerOptions: { openaiCompatible } }) };
  }

  take(part: LanguageModelV3StreamPart): void {
    switch (part.type) {
      case 'text-start':
      case 'text-delta':
      case 'text-end':
        return this.#takeProse('text', part);
      case 'reasoning-start':
      case 'reasoning-delta':
      case 'reasoning-end':
        return this.#takeProse('reasoning', part);
      case 'tool-call':
        return this.#takeCall(part);
      case 'raw':
        if (isObject(part.rawValue)) this.#eventTypes.add(part.rawValue.type);
        return;
      case 'finish':
        this.finish = part;
    }
  }

  #takeProse(
    type: Prose['type'],
    part: { type: string; id: string; delta?: string; providerMetadata?: SharedV3ProviderMetadata },
  ): void {
    const key = `${type} ${part.id}`;
    const prose = this.#unfinished.get(key) ?? { type, text: '' };
    if (!this.#unfinished.has(key)) this.#content.push(prose);
    this.#unfinished.set(key, prose);
    prose.text += part.delta ?? '';
    if (part.providerMetadata) prose.providerOptions = part.providerMetadata;
    if (part.type.endsWith('-end')) this.#unfinished.delete(key);
  }

  #takeCall(part: Extract<LanguageModelV3StreamPart, { type: 'tool-call' }>): void {
    // Some servers number the calls of each reply from 0.
    const id = claimName(part.toolCallId || 'call', this.#callIds);
    this.calls.push({ id, wireName: part.toolName, argumentsText: part.input });
    // Providers refuse a conversation in which any arguments are not an object.
    const parsed = parseArguments(part.input);
    this.#content.push({
      type: 'tool-call',
      toolCallId: id,
      toolName: part.toolName,
      input: parsed.ok ? parsed.value : {},
      ...(part.providerMetadata && { providerOptions: part.providerMetadata }),
    });
  }
}
