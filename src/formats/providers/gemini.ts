import type { WritableFormat } from '../writable.ts';
import { definitionReader } from './read.ts';
import { providerWriter } from './write.ts';

export const gemini: WritableFormat = {
  label: 'Gemini',
  summary: 'The "tools" of a generateContent request, for the Gemini API or Vertex AI.',
  read: definitionReader(
    (definition, under = '') =>
      /^function_?declarations$/i.test(under) ||
      'parametersJsonSchema' in definition ||
      'parameters_json_schema' in definition,
  ),
  ...providerWriter({
    provider: 'Gemini',
    suffix: 'gemini',
    most: 512,
    // Unlike `parameters`, this field takes JSON Schema as it is.
    define: ({ name, description, inputSchema }) => ({
      name,
      description,
      parametersJsonSchema: inputSchema,
    }),
    gather: (functionDeclarations) => (functionDeclarations.length > 0 ? [{ functionDeclarations }] : []),
  }),
};
