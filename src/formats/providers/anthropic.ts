import type { WritableFormat } from '../writable.ts';
import { definitionReader } from './read.ts';
import { withFlatRoot } from './schema/flat-root.ts';
import { strictSchema } from './schema/strict.ts';
import { ANTHROPIC_STRICT, limitsPassed } from './schema/strict-rules.ts';
import { providerWriter } from './write.ts';

export const anthropic: WritableFormat = {
  label: 'Anthropic',
  summary: 'The "tools" of a Messages request.',
  read: definitionReader((definition) => 'input_schema' in definition),
  ...providerWriter({
    provider: 'Anthropic',
    suffix: 'anthropic',
    define: ({ name, description, inputSchema }, report) => ({
      name,
      description,
      input_schema: withFlatRoot(inputSchema, report),
    }),
  }),
};

export const anthropicStrict: WritableFormat = {
  label: 'Anthropic, strict',
  summary: 'The "tools" of a Messages request, rewritten so that Anthropic holds the model to the schema.',
  ...providerWriter({
    provider: 'Anthropic',
    suffix: 'anthropic-strict',
    define({ name, description, inputSchema }, report) {
      const strict = strictSchema(inputSchema, ANTHROPIC_STRICT, report);
      return {
        name,
        description,
        input_schema: strict ?? withFlatRoot(inputSchema, report),
        strict: strict !== undefined,
      };
    },
    gather(definitions, report) {
      const schemas = definitions.filter(({ strict }) => strict).map((definition) => definition.input_schema);
      for (const limit of limitsPassed(schemas, ANTHROPIC_STRICT))
        report('refusal', `One request cannot hold them all: they make ${limit}. Send fewer at a time.`);
      return definitions;
    },
  }),
};
