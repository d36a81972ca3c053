import { _, type Ajv, type CodeKeywordDefinition, type ValidateFunction } from 'ajv';
import type { Ajv2020 } from 'ajv/dist/2020.js';
import { callRef } from 'ajv/dist/vocabularies/core/ref.js';

const TO_A_DEFINITION = /^#\/(\$defs|definitions)\/[^/]+$/;

/**
 * Ajv compiles a definition in the middle of the schema that refers to it, so a chain of some fifty overflows a
 * worker's stack. This makes it take them one after another. Call the result after each compilation.
 */
export function deferReferences(ajv: Ajv | Ajv2020, rootKey: string): () => void {
  const usual = ajv.getKeyword('$ref') as CodeKeywordDefinition;
  const targets = new Map<string, { validate?: ValidateFunction }>();
  const waiting: string[] = [];

  ajv.removeKeyword('$ref').addKeyword({
    keyword: '$ref',
    schemaType: 'string',
    before: 'type',
    code(context) {
      const reference = context.schema as string;
      const { baseId, schemaEnv } = context.it;
      if (!TO_A_DEFINITION.test(reference) || baseId !== schemaEnv.root.baseId) return usual.code(context);
      const target = targets.get(reference) ?? {};
      if (!targets.has(reference)) waiting.push(reference);
      targets.set(reference, target);
      callRef(context, _`${context.gen.scopeValue('wrapper', { ref: target })}.validate`);
    },
  });

  return () => {
    for (let reference = waiting.pop(); reference !== undefined; reference = waiting.pop()) {
      const validate = ajv.getSchema(rootKey + reference);
      if (!validate) throw new Error(`can't resolve reference ${reference}`);
      Object.assign(targets.get(reference) ?? {}, { validate });
    }
  };
}
