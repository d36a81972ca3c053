// What of a conversation is sent. No provider says in advance which files, reasoning, call ids and order of roles a
// model accepts, and what it refuses once would make every later message fail.
import { asArray, asText } from '../schema/json.ts';
import type { Json } from '../schema/types.ts';
import { assistantMessage, callIdsIn, type AssistantMessage, type Message } from './messages.ts';
import type { ModelError } from './models/model-error.ts';
import type { Provider } from './models/providers.ts';
import { callsWithFiles, withFilesPlaced } from './result-files.ts';

/** Each provider makes call ids of its own form, and several refuse those of others. Mistral's rule is the strictest. */
const PORTABLE_ID = /^[A-Za-z\d]{9}$/;

/** The key in a reply's `providerOptions`, which no provider reads, of what was changed to get that reply. */
const NOTE = 'toolwright';
const ABOUT_REASONING = /thinking|reasoning|thought|signature|encrypted.content/i;
const ABOUT_CALL_ID = /(tool_?use|call|tool_calls\S*)[ ._]?ids?\b/i;
const ABOUT_ROLE_ORDER = /role\W+user\W+after role|roles must alternate/i;
/** A count that JSON can hold. */
const ALL_MESSAGES = Number.MAX_SAFE_INTEGER;

export class History {
  readonly #messages: Message[];
  readonly #modelName: string;
  /** The calls whose files this model has refused. */
  readonly #refusedCalls: string[];
  /** How many of the first messages go without their reasoning. */
  #withoutReasoning: number;
  /** How many of the first messages go with portable call ids. */
  #withPortableIds: number;
  #alternatesRoles: boolean;

  constructor(messages: Message[], modelName: string) {
    this.#messages = messages;
    this.#modelName = modelName;
    const notes = messages.map(({ providerOptions }) => providerOptions?.[NOTE]);
    const note = notes.findLast((candidate) => candidate?.model === modelName);
    this.#refusedCalls = asArray(note?.refusedCalls as Json).map(asText);
    this.#withoutReasoning = Number(note?.withoutReasoning ?? 0);
    this.#withPortableIds = Number(note?.withPortableIds ?? 0);
    this.#alternatesRoles = note?.alternatesRoles === true;
  }

  messagesFor({ files }: Provider): Message[] {
    const ids = portableIds(this.#messages, this.#withPortableIds);
    const idFor = (id: string): string => ids.get(id) ?? id;
    const messages = this.#messages
      .map((message, index) => (index < this.#withoutReasoning ? withoutReasoning(message) : message))
      .map((message) => withCallIds(message, idFor));
    const placed = withFilesPlaced(messages, files, this.#refusedCalls.map(idFor));
    return this.#alternatesRoles ? withRolesAlternating(placed) : placed;
  }

  /** Leaves out or replaces what may have caused the error. False if there is nothing: asking again is of no use. */
  avoidCauseOf({ kind, message }: ModelError): boolean {
    // Local servers also refuse call ids and the order of roles with a status of 500 or 404.
    if (kind !== 'refused' && kind !== 'server' && kind !== 'not-found') return false;
    if (ABOUT_CALL_ID.test(message) && portableIds(this.#messages.slice(this.#withPortableIds)).size > 0) {
      // A second refusal is most likely of the server's own ids, and would come again at every step.
      this.#withPortableIds = this.#withPortableIds > 0 ? ALL_MESSAGES : this.#messages.length;
      return true;
    }
    if (ABOUT_ROLE_ORDER.test(message) && !this.#alternatesRoles) {
      this.#alternatesRoles = true;
      return true;
    }
    if (kind !== 'refused') return false;
    if (ABOUT_REASONING.test(message) && this.#messages.slice(this.#withoutReasoning).some(hasReasoning)) {
      this.#withoutReasoning = this.#messages.length;
      return true;
    }
    const unanswered = this.#messages.slice(
      this.#messages.findLastIndex(({ role }) => role === 'assistant') + 1,
    );
    // The newest files first, since the earlier ones have most likely been accepted before.
    for (const messages of [unanswered, this.#messages]) {
      const calls = messages.flatMap(callsWithFiles).filter((id) => !this.#refusedCalls.includes(id));
      this.#refusedCalls.push(...calls);
      if (calls.length > 0) return true;
    }
    return false;
  }

  /** The reply with a note of what was changed, so that later requests are not refused for it again. */
  noted(reply: AssistantMessage): AssistantMessage {
    const changes = this.#refusedCalls.length + this.#withoutReasoning + this.#withPortableIds;
    if (changes === 0 && !this.#alternatesRoles) return reply;
    const note = {
      model: this.#modelName,
      refusedCalls: this.#refusedCalls,
      withoutReasoning: this.#withoutReasoning,
      withPortableIds: this.#withPortableIds,
      alternatesRoles: this.#alternatesRoles,
    };
    return { ...reply, providerOptions: { ...reply.providerOptions, [NOTE]: note } };
  }
}

/** A user's message follows results or another one after Stop, a failure or the step limit, and when it holds a file. */
function withRolesAlternating(messages: Message[]): Message[] {
  return messages.flatMap((message, index) => {
    const before = messages[index - 1]?.role;
    const lacksResponse = message.role === 'user' && (before === 'user' || before === 'tool');
    return lacksResponse ? [assistantMessage('Go on.'), message] : [message];
  });
}

function hasReasoning(message: Message): boolean {
  if (message.role !== 'assistant') return false;
  const hasDetails = message.providerOptions?.openaiCompatible !== undefined;
  return hasDetails || message.content.some((part) => part.type === 'reasoning' || part.providerOptions);
}

/** Signatures, and references to the reasoning, also lie on a message's other parts. */
function withoutReasoning(message: Message): Message {
  if (message.role !== 'assistant') return message;
  const spoken = message.content.filter(({ type }) => type !== 'reasoning');
  return { role: 'assistant', content: spoken.map((part) => ({ ...part, providerOptions: undefined })) };
}

/** For each call of the first `count` messages whose id a provider may refuse, one that keeps the strictest rule. */
function portableIds(messages: Message[], count = messages.length): Map<string, string> {
  const taken = new Set(callIdsIn(messages));
  let number = 0;
  function freeId(): string {
    const id = `call${String(++number).padStart(5, '0')}`;
    return taken.has(id) ? freeId() : id;
  }
  const doubtful = callIdsIn(messages.slice(0, count)).filter((id) => !PORTABLE_ID.test(id));
  return new Map(doubtful.map((id) => [id, freeId()]));
}

function withCallIds(message: Message, idFor: (id: string) => string): Message {
  const changed = <Part extends { type: string; toolCallId?: string }>(part: Part): Part =>
    part.toolCallId === undefined ? part : { ...part, toolCallId: idFor(part.toolCallId) };
  if (message.role === 'assistant') return { ...message, content: message.content.map(changed) };
  if (message.role === 'tool') return { ...message, content: message.content.map(changed) };
  return message;
}
