import type { JsonObject } from '../schema/types.ts';

// This layer takes no values from tool/, so that it can run elsewhere on its own.
export function isObject(value: unknown): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** A value as a message quotes it, cut short if it is long. */
export function quote(value: unknown): string {
  const text = JSON.stringify(value);
  return text.length > 100 ? `${text.slice(0, 100)}…` : text;
}
