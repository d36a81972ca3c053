import type { JsonObject } from '../tool/types.ts';

/** All that a run may see beside its arguments. */
export interface Environment {
  env: JsonObject;
  context: JsonObject;
}

export function emptyEnvironment(): Environment {
  return { env: {}, context: {} };
}
