import { sameJson } from '../../schema/json.ts';
import type { Schema } from '../../schema/types.ts';
import { metadataNames, schemaForModel } from '../../tool/inputs.ts';
import type { Tool } from '../../tool/types.ts';
import { interruption } from '../execute.ts';
import type { WorkerPool } from '../workers/pool.ts';
import type { Validation, ValidatorJob } from './protocol.ts';

interface Options {
  timeoutMs: number;
  signal?: AbortSignal;
  /** Of arguments: the code may have a check of its own, so an error does not end the call yet. */
  defers?: boolean;
}

/** Checking gets the tool's own time limit, within these bounds. */
const LEAST_MS = 1000;
const MOST_MS = 10_000;

type TimedValidation = Validation & { elapsedMs: number };

export interface Validator {
  /** Validates arguments and fills their defaults. An argument named like a metadata input is dropped. */
  validateArguments: (tool: Tool, text: string, options: Options) => Promise<TimedValidation>;
  /** A warning if the result does not fit the tool's return type. */
  findOutputMismatch: (schema: Schema, text: string, options: Options) => Promise<string | undefined>;
  /** Why the schema cannot be used, if it cannot. */
  findSchemaProblem: (schema: Schema) => Promise<string | undefined>;
}

/** The checks, as made by the workers of this pool. */
export function validatorOn(pool: Pick<WorkerPool<ValidatorJob>, 'request'>): Validator {
  /** In a worker, because a stranger's `pattern` can hang. */
  async function ask(job: ValidatorJob, options: Options): Promise<TimedValidation> {
    const timeoutMs = Math.min(Math.max(options.timeoutMs, LEAST_MS), MOST_MS);
    const response = await pool.request(job, { timeoutMs, signal: options.signal });
    const { elapsedMs } = response;
    if (response.status === 'done') return { ...(response.result as Validation), elapsedMs };

    const error = interruption(response, { timeoutMs });
    if (error.kind === 'timeout') {
      error.message = `Checking was stopped after ${timeoutMs} ms. ${slowPartOf(job.schemaText)} is probably too slow for these values.`;
    }
    return { ok: false, error, elapsedMs };
  }

  return {
    validateArguments(tool, text, options) {
      const schemaText = JSON.stringify(schemaForModel(tool));
      const dropped = metadataNames(tool);
      return ask({ purpose: 'arguments', schemaText, text, dropped, defers: options.defers }, options);
    },

    async findOutputMismatch(schema, text, options) {
      // The commonest case needs no second reading of what may be megabytes.
      if (sameJson(schema, { type: 'object' }) && text.startsWith('{')) return undefined;
      const checked = await ask({ purpose: 'result', schemaText: JSON.stringify(schema), text }, options);
      if (!checked.ok) return `The result was not checked against the return type. ${checked.error.message}`;
      const { warnings } = checked.value;
      return warnings.length > 0
        ? ['The result does not fit the return type:', ...warnings.slice(0, 10)].join('\n- ')
        : undefined;
    },

    async findSchemaProblem(schema) {
      const schemaText = JSON.stringify(schema);
      const validation = await ask({ purpose: 'schema', schemaText }, { timeoutMs: MOST_MS });
      return validation.ok ? undefined : validation.error.message;
    },
  };
}

/** A pattern can backtrack, and `uniqueItems` compares every pair of objects. */
function slowPartOf(schemaText: string): string {
  const hasPattern = /"pattern(Properties)?":/.test(schemaText);
  if (schemaText.includes('"uniqueItems":true'))
    return `${hasPattern ? 'A "pattern" or ' : 'The '}"uniqueItems" in the schema`;
  return hasPattern ? 'A "pattern" in the schema' : 'The schema';
}
