import type { WritableFormat } from '../writable.ts';
import { definitionReader } from './read.ts';
import { withFlatRoot } from './schema/flat-root.ts';
import { providerWriter } from './write.ts';

export const bedrock: WritableFormat = {
  label: 'Amazon Bedrock',
  summary: 'The "toolConfig.tools" of a Converse request.',
  read: definitionReader((_definition, under) => under === 'toolSpec'),
  ...providerWriter({
    provider: 'Bedrock',
    suffix: 'bedrock',
    // Bedrock hands the schema on to the model's maker, so the root is made one that any of them takes.
    define: ({ name, description, inputSchema }, report) => ({
      toolSpec: { name, description, inputSchema: { json: withFlatRoot(inputSchema, report) } },
    }),
  }),
};
