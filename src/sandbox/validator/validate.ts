import { prepareArguments } from '../../runtime/arguments.ts';
import { CompiledSchema, InvalidSchemaError } from '../../runtime/schema/compiled-schema.ts';
import { findFaults } from '../../runtime/schema/faults.ts';
import { parseArguments } from '../../tool/arguments-text.ts';
import { without } from '../../tool/json.ts';
import type { Json, Schema } from '../../tool/types.ts';
import type { Validation, ValidatorJob } from './protocol.ts';

const MAX_CACHED_SCHEMAS = 100;
const compiled = new Map<string, CompiledSchema>();

/** Pays for the meta-schema now, so that it is on no job's clock. */
export function readyValidator(): (job: ValidatorJob) => Validation {
  compile('{}');
  return validate;
}

function validate(job: ValidatorJob): Validation {
  try {
    const schema = compile(job.schemaText);
    if (job.purpose === 'arguments') return checkArguments(schema, job.text, job.dropped);
    const warnings =
      job.purpose === 'result' ? findFaults(schema, JSON.parse(job.text) as Json, 'result') : [];
    return { ok: true, value: { argumentsText: '', warnings } };
  } catch (error) {
    if (!(error instanceof InvalidSchemaError || error instanceof RangeError)) throw error;
    const cause = error instanceof InvalidSchemaError ? error.message : 'it refers to itself without end';
    const which = job.purpose === 'arguments' ? 'input schema' : 'schema';
    return { ok: false, error: { kind: 'unavailable', message: `The ${which} is not valid: ${cause}.` } };
  }
}

function checkArguments(schema: CompiledSchema, text: string, dropped: string[]): Validation {
  const sent = parseArguments(text);
  if (!sent.ok) return { ok: false, error: { kind: 'arguments', message: sent.error } };
  const prepared = prepareArguments(schema, without(sent.value, ...dropped));
  if (!prepared.ok) return prepared;
  const { value, warnings } = prepared.value;
  return { ok: true, value: { argumentsText: JSON.stringify(value), warnings } };
}

function compile(schemaText: string): CompiledSchema {
  const schema = compiled.get(schemaText) ?? new CompiledSchema(JSON.parse(schemaText) as Schema);
  if (compiled.size >= MAX_CACHED_SCHEMAS) compiled.clear();
  compiled.set(schemaText, schema);
  return schema;
}
