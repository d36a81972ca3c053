import { looksSecret } from '../../tool/credentials.ts';
import { variablesRead } from '../../tool/env-reads.ts';
import type { Variable } from '../../tool/types.ts';

/** The variables that an origin declares and those that the code reads. A secret loses its default. */
export function variablesOf(declared: Variable[], source: string): Variable[] {
  const variables = new Map(declared.map((variable) => [variable.name, variable]));
  for (const name of variablesRead(source)) if (!variables.has(name)) variables.set(name, { name });

  return [...variables.values()].map(
    ({ name, description, required, default: value, secret = looksSecret(name) }) => ({
      name,
      ...(description && { description }),
      ...(secret && { secret }),
      ...(required && { required }),
      ...(!secret && value !== undefined && value !== null && value !== '' && { default: value }),
    }),
  );
}
