import type { MemoryWrite } from '../runtime/memory/writes.ts';
import type { JsonObject } from '../tool/types.ts';

/** What a run that succeeded changed, with secrets as they are. */
export interface Effects {
  context: JsonObject;
  writes: MemoryWrite[];
}

/** All that a run may see beside its arguments. It is built from the workspace and a tool's grants, or from fixtures. */
export interface Environment {
  env: JsonObject;
  /** They join `env`, and are hidden in the run record. */
  secrets: JsonObject;
  context: JsonObject;
  metadata: JsonObject;
  sessionInfo: JsonObject;
  /** A store that is not listed is empty. */
  memory: Record<string, JsonObject>;
}

export function emptyEnvironment(): Environment {
  return { env: {}, secrets: {}, context: {}, metadata: {}, sessionInfo: {}, memory: {} };
}
