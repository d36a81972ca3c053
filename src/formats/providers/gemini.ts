import type { WritableFormat } from '../writable.ts';
import { definitionReader } from './read.ts';
import { providerWriter } from './write.ts';

const MAX_DECLARATIONS = 512;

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
    // Unlike `parameters`, this field takes JSON Schema as it is.
    define: ({ name, description, inputSchema }) => ({
      name,
      description,
      parametersJsonSchema: inputSchema,
    }),
    gather(functionDeclarations, report) {
      if (functionDeclarations.length > MAX_DECLARATIONS)
        report('refusal', `One request holds at most ${MAX_DECLARATIONS} tools. Send fewer at a time.`);
      return functionDeclarations.length > 0 ? [{ functionDeclarations }] : [];
    },
  }),
};
