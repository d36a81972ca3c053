export type Json = null | boolean | number | string | Json[] | JsonObject;
export interface JsonObject {
  [key: string]: Json;
}

/** A JSON Schema as a person wrote it: any keyword may hold anything until the validator has seen it. */
export type Schema = JsonObject;

/** A failure that is the tool's or the person's, and so is a value and not an exception. */
export type Result<Value, Failure> = { ok: true; value: Value } | { ok: false; error: Failure };

export function failure<Failure>(error: Failure): Result<never, Failure> {
  return { ok: false, error };
}
