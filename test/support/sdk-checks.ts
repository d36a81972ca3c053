// The providers' own checks of a strict schema, which run offline.
import { transformJSONSchema } from '@anthropic-ai/sdk/lib/transform-json-schema';
import { toStrictJsonSchema } from 'openai/lib/transform';
import { expect } from 'vitest';
import { subschemas } from '../../src/schema/subschemas.ts';

/** The SDK throws for what it refuses, and mends the rest. A schema that needs neither comes back as it was. */
export function expectOpenAiStrict(schema) {
  expect(toStrictJsonSchema(structuredClone(schema))).toEqual(schema);
}

/** The SDK moves what it does not keep into descriptions, even the keywords that the API is documented to take. */
const DOCUMENTED = ['type', 'enum', 'const', 'default', 'pattern', 'description'];

export function expectAnthropicStrict(schema) {
  const transformed = transformJSONSchema(structuredClone(schema));
  const keywords = (root) =>
    subschemas(root)
      .flatMap((part) => (part.$ref ? ['$ref'] : Object.keys(part)))
      .filter((keyword) => !DOCUMENTED.includes(keyword))
      .sort();
  expect(keywords(transformed)).toEqual(keywords(schema));
}
