import { failure, type JsonObject, type Result } from '../schema/types.ts';
import type { RunError } from '../tool/types.ts';
import { invalidArguments } from './invalid-arguments.ts';
import type { CompiledSchema } from './schema/compiled-schema.ts';
import { fillDefaults } from './schema/defaults.ts';
import { findIssues } from './schema/issues.ts';

export interface PreparedArguments {
  value: JsonObject;
  warnings: string[];
}

/** Fills defaults and validates. The error lists every issue, so that a model can fix them all at once. */
export function prepareArguments(
  schema: CompiledSchema,
  sent: JsonObject,
): Result<PreparedArguments, RunError> {
  const { value, warnings } = fillDefaults(schema, sent);
  const issues = findIssues(schema, value, 'arguments');
  if (issues.length === 0) return { ok: true, value: { value: value as JsonObject, warnings } };
  return failure({ kind: 'arguments', message: invalidArguments(issues) });
}
