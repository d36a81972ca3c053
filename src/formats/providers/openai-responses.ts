import { isObject } from '../../schema/json.ts';
import type { WritableFormat } from '../writable.ts';
import { openAiFunction } from './openai.ts';
import { definitionReader } from './read.ts';
import { providerWriter } from './write.ts';

export const openAiResponses: WritableFormat = {
  label: 'OpenAI Responses',
  summary: 'The "tools" of a Responses request.',
  // Without its type, this is a function as most documentation shows one.
  read: definitionReader(
    ({ type, name, parameters }) =>
      typeof name === 'string' && (type ? type === 'function' : isObject(parameters)),
  ),
  ...providerWriter({
    provider: 'OpenAI',
    suffix: 'openai-responses',
    // Without `strict`, this API rewrites the schema by itself.
    define: (shown, report) => ({ type: 'function', ...openAiFunction(shown, report), strict: false }),
  }),
};
