import type { JsonObject } from '../../schema/types.ts';

/** The store that tells a tool of its conversation. It cannot be written. */
export const SESSION_META = 'sessionMeta';

/** All that a run did to one store. It is a change and not a record, so it can be laid over others' writes. */
export interface MemoryWrite {
  store: string;
  /** The store was deleted before `fields` were set. */
  cleared: boolean;
  fields?: JsonObject;
}

/** `undefined` is an empty store. */
export function applyWrite(
  record: JsonObject | undefined,
  { cleared, fields }: MemoryWrite,
): JsonObject | undefined {
  const kept = cleared ? undefined : record;
  return fields ? { ...kept, ...fields } : kept;
}

export function applyWrites(
  stores: Record<string, JsonObject>,
  writes: MemoryWrite[],
): Record<string, JsonObject> {
  const after = new Map(Object.entries(stores));
  for (const write of writes) {
    const record = applyWrite(after.get(write.store), write);
    if (record) after.set(write.store, record);
    else after.delete(write.store);
  }
  return Object.fromEntries(after);
}
