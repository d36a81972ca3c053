import { truncate } from '../schema/limits.ts';

/** A value as a message quotes it, cut short if it is long. */
export function quote(value: unknown): string {
  return truncate(JSON.stringify(value), 100);
}
