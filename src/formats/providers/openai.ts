import type { Schema } from '../../schema/types.ts';
import type { OfferedTool } from '../../tool/offered.ts';
import type { Reporter, WritableFormat } from '../writable.ts';
import { definitionReader } from './read.ts';
import { withOpenAiRoot } from './schema/flat-root.ts';
import { strictSchema } from './schema/strict.ts';
import { OPENAI_STRICT } from './schema/strict-rules.ts';
import { providerWriter } from './write.ts';

const MAX_CHAT_TOOLS = 128;

export const openAi: WritableFormat = {
  label: 'OpenAI Chat',
  summary: 'The "tools" of a Chat Completions request, which compatible servers such as Ollama take too.',
  read: definitionReader(
    (definition, under) => (under === 'function' || under === 'functions') && 'name' in definition,
  ),
  ...providerWriter({
    provider: 'OpenAI',
    suffix: 'openai',
    most: MAX_CHAT_TOOLS,
    define: (shown, report) => ({ type: 'function', function: openAiFunction(shown, report) }),
  }),
};

export const openAiStrict: WritableFormat = {
  label: 'OpenAI Chat, strict',
  summary:
    'The "tools" of a Chat Completions request, rewritten so that OpenAI holds the model to the schema.',
  ...providerWriter({
    provider: 'OpenAI',
    suffix: 'openai-strict',
    most: MAX_CHAT_TOOLS,
    define(shown, report) {
      const strict = strictSchema(shown.inputSchema, OPENAI_STRICT, report);
      const definition = openAiFunction({ ...shown, inputSchema: strict ?? shown.inputSchema }, report);
      return { type: 'function', function: { ...definition, strict: strict !== undefined } };
    },
  }),
};

export function openAiFunction(
  { name, description, inputSchema }: OfferedTool,
  report: Reporter,
): { name: string; description?: string; parameters: Schema } {
  return { name, description, parameters: withOpenAiRoot(inputSchema, report) };
}
