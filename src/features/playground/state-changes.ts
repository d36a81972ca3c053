// What a turn did to memory and the context, field by field, so that undoing it leaves others' writes alone.
import { changedKeys, own, sameJson, withKeysFrom } from '../../schema/json.ts';
import type { JsonObject } from '../../schema/types.ts';
import type { FieldChange, StateChange } from '../../storage/chats.ts';
import type { MemoryAddress } from '../../storage/types.ts';

/** A memory store or, with no address, the context, on both sides of a call. `undefined` is an empty store. */
export interface Write {
  address?: MemoryAddress;
  before?: JsonObject;
  after?: JsonObject;
}

export function withWrite(changes: StateChange[], { address, before, after }: Write): StateChange[] {
  const earlier = changes.find((change) => isSameAddress(change.address, address));
  const fields = new Map(earlier?.fields.map((field) => [field.key, field]));
  for (const key of changedKeys(before ?? {}, after ?? {})) {
    const found = own(before ?? {}, key);
    const field = fields.get(key) ?? { key, before: found, after: found };
    const isShared = field.isShared === true || !sameJson(field.after, found);
    fields.set(key, { ...field, after: own(after ?? {}, key), isShared });
  }
  const change = {
    address,
    wasEmpty: earlier?.wasEmpty ?? !before,
    leftEmpty: !after,
    fields: [...fields.values()],
  };
  return [...changes.filter((other) => other !== earlier), change];
}

/** The fields that cannot be put back without losing what someone else wrote. */
export function conflictsIn(record: JsonObject | undefined, { fields }: StateChange): FieldChange[] {
  return fields.filter(({ key, before, after, isShared }) => {
    const now = own(record ?? {}, key);
    return !sameJson(now, before) && (isShared === true || !sameJson(now, after));
  });
}

/** The record with all other fields as they were before the turn. */
export function undone(record: JsonObject | undefined, change: StateChange): JsonObject | undefined {
  const conflicts = new Set(conflictsIn(record, change));
  const fields = change.fields.filter((field) => !conflicts.has(field));
  const old = Object.fromEntries(
    fields.flatMap(({ key, before }) => (before === undefined ? [] : [[key, before]])),
  );
  const restored = withKeysFrom(
    record ?? {},
    old,
    fields.map(({ key }) => key),
  );
  const isEmpty = Object.keys(restored).length === 0;
  const isDeletedByOthers = !record && !change.leftEmpty;
  return isEmpty && (change.wasEmpty || isDeletedByOthers) ? undefined : restored;
}

export function isSameAddress(first: MemoryAddress | undefined, second: MemoryAddress | undefined): boolean {
  return first?.scope === second?.scope && first?.owner === second?.owner && first?.name === second?.name;
}
