import * as z from 'zod/mini';
import type { MemorySetup } from '../runtime/memory/session.ts';
import { SESSION_META, applyWrites, type MemoryWrite } from '../runtime/memory/writes.ts';
import { isObject, own } from '../tool/json.ts';
import { MAX_STORE_BYTES, isLargerThan } from '../tool/limits.ts';
import type { Attempt, JsonObject, Tool } from '../tool/types.ts';
import type { Environment } from './environment.ts';
import { readResultText } from './result-text.ts';

const writesShape = z.array(
  z.object({
    store: z.string().check(z.refine((name) => name !== SESSION_META)),
    cleared: z.boolean(),
    fields: z.optional(z.custom<JsonObject>(isObject)),
  }),
);

export function memorySetup(
  { stores = [] }: Tool,
  { memory, metadata, sessionInfo }: Environment,
): MemorySetup {
  return {
    records: { ...memory, [SESSION_META]: { metadata, sessionInfo } },
    schemas: Object.fromEntries(stores.flatMap(({ name, schema }) => (schema ? [[name, schema]] : []))),
    maxBytes: MAX_STORE_BYTES,
  };
}

/** Reads a run's writes, and gives the stores as they leave them. An honest worker has refused bad writes already. */
export function readWrites(
  text: string,
  before: Environment['memory'],
): Attempt<{ writes: MemoryWrite[]; after: Environment['memory'] }> {
  const read = readResultText(text, 'change to memory');
  if (!read.ok) return read;
  const refusal = {
    ok: false,
    error: { kind: 'output', message: 'The change to memory is not allowed.' },
  } as const;
  const { data: writes } = writesShape.safeParse(read.value);
  if (!writes) return refusal;

  const after = applyWrites(before, writes);
  const written = new Set(writes.map(({ store }) => own(after, store) ?? null));
  if ([...written].some((record) => isLargerThan(JSON.stringify(record), MAX_STORE_BYTES))) return refusal;
  return { ok: true, value: { writes, after } };
}
