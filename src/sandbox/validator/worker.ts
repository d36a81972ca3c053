import { prepareArguments } from '../../runtime/arguments.ts';
import { CompiledSchema, InvalidSchemaError } from '../../runtime/schema/compiled-schema.ts';
import { parseArguments } from '../../tool/arguments-text.ts';
import type { Schema } from '../../tool/types.ts';
import { serve } from '../workers/serve.ts';
import type { Validation, ValidatorJob } from './protocol.ts';

const MAX_CACHED_SCHEMAS = 100;
const compiled = new Map<string, CompiledSchema>();

serve<ValidatorJob>(() => {
  // Pays for the meta-schema now, so that it is on no job's clock.
  compile('{}');
  return validate;
});

function validate({ schemaText, argumentsText }: ValidatorJob): Validation {
  try {
    const schema = compile(schemaText);
    if (argumentsText === undefined) return { ok: true, value: { argumentsText: '{}', warnings: [] } };

    const sent = parseArguments(argumentsText);
    if (!sent.ok) return { ok: false, error: { kind: 'arguments', message: sent.error } };
    const prepared = prepareArguments(schema, sent.value);
    if (!prepared.ok) return prepared;
    return {
      ok: true,
      value: { argumentsText: JSON.stringify(prepared.value.value), warnings: prepared.value.warnings },
    };
  } catch (error) {
    if (!(error instanceof InvalidSchemaError || error instanceof RangeError)) throw error;
    const cause = error instanceof InvalidSchemaError ? error.message : 'it refers to itself without end';
    return { ok: false, error: { kind: 'unavailable', message: `The input schema is not valid: ${cause}.` } };
  }
}

function compile(schemaText: string): CompiledSchema {
  const schema = compiled.get(schemaText) ?? new CompiledSchema(JSON.parse(schemaText) as Schema);
  if (compiled.size >= MAX_CACHED_SCHEMAS) compiled.clear();
  compiled.set(schemaText, schema);
  return schema;
}
