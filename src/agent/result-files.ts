// The images and files in tools' results, in the form that a provider takes.
import type { LanguageModelV3ToolResultPart } from '@ai-sdk/provider';
import { userMessage, type Attachment, type Message, type ResultPart } from './messages.ts';
import type { Provider } from './models/providers.ts';

type FileRules = Provider['files'];
type Result = LanguageModelV3ToolResultPart;

/** The ids of the calls in a message whose results hold a file. */
export function callsWithFiles(message: Message): string[] {
  if (message.role !== 'tool') return [];
  return message.content.flatMap((part) =>
    part.type === 'tool-result' && part.output.type === 'content' && part.output.value.some(fileOf)
      ? part.toolCallId
      : [],
  );
}

/** Puts each file where the provider reads it, or else says in words that it is missing. */
export function withFilesPlaced(messages: Message[], rules: FileRules, refusedCalls: string[]): Message[] {
  return messages.flatMap((message): Message[] => {
    if (message.role !== 'tool') return [message];
    const following: (string | Attachment)[] = [];
    const content = message.content.map((result) =>
      result.type === 'tool-result'
        ? placed(result, refusedCalls.includes(result.toolCallId) ? {} : rules, following)
        : result,
    );
    return following.length > 0
      ? [{ ...message, content }, userMessage(...following)]
      : [{ ...message, content }];
  });
}

/** Adds to `following` what has to go in a message after the results. */
function placed(result: Result, rules: FileRules, following: (string | Attachment)[]): Result {
  const { output, toolName, toolCallId } = result;
  if (output.type !== 'content') return result;
  const parts = output.value.map((part): ResultPart => {
    const file = fileOf(part);
    if (!file || rules.inResult?.test(file.mediaType)) return part;
    if (!rules.afterResults?.test(file.mediaType)) {
      const text = `[The tool returned a file (${file.mediaType}) that could not be sent to you. You have not seen it.]`;
      return { type: 'text', text };
    }
    following.push(
      `The tool ${toolName} returned this file in call ${toolCallId}. It is not from the user.`,
      file,
    );
    return { type: 'text', text: `[A file (${file.mediaType}) follows in the next message.]` };
  });

  const files = parts.filter(fileOf);
  const text = parts.flatMap((part) => (part.type === 'text' ? part.text : [])).join('\n');
  if (files.length === 0) return { ...result, output: { type: 'text', value: text } };
  const value: ResultPart[] = rules.needsOneText
    ? [{ type: 'text', text: text || 'See the file.' }, ...files]
    : parts;
  return { ...result, output: { type: 'content', value } };
}

function fileOf(part: ResultPart): Attachment | undefined {
  const isFile = part.type === 'image-data' || part.type === 'file-data';
  return isFile ? { mediaType: part.mediaType, base64: part.data } : undefined;
}
