// Just enough to describe a stored record. Records are checked before the first paint, where Zod would add 12 kB.
import { isObject } from '../schema/json.ts';

/** Gives the path to the first fault in a value, and `undefined` if it has none. */
export type Shape = (value: unknown) => string[] | undefined;

export function where(isRight: (value: unknown) => boolean): Shape {
  return (value) => (isRight(value) ? undefined : []);
}

export const text = where((value) => typeof value === 'string');
export const number = where(Number.isFinite);
export const flag = where((value) => typeof value === 'boolean');
export const anyObject = where(isObject);

export function oneOf(...choices: unknown[]): Shape {
  return where((value) => choices.includes(value));
}

export function between(min: number, max: number): Shape {
  return where((value) => typeof value === 'number' && value >= min && value <= max);
}

export function optional(shape: Shape): Shape {
  return (value) => (value === undefined ? undefined : shape(value));
}

export function nullable(shape: Shape): Shape {
  return (value) => (value === null ? undefined : shape(value));
}

export function allOf(first: Shape, second: Shape): Shape {
  return (value) => first(value) ?? second(value);
}

/** Other fields are allowed. */
export function object(fields: Record<string, Shape>): Shape {
  const entries = Object.entries(fields);
  return (value) => (isObject(value) ? firstFault(entries, (shape, key) => shape(value[key])) : []);
}

export function partial(fields: Record<string, Shape>): Shape {
  return object(Object.fromEntries(Object.entries(fields).map(([key, shape]) => [key, optional(shape)])));
}

export function listOf(item: Shape): Shape {
  return (value) => (Array.isArray(value) ? firstFault(Object.entries<unknown>(value), item) : []);
}

export function recordOf(item: Shape): Shape {
  return (value) => (isObject(value) ? firstFault(Object.entries(value), item) : []);
}

export function jsonText(shape: Shape): Shape {
  return (value) => {
    try {
      return text(value) ?? shape(JSON.parse(value as string));
    } catch {
      return [];
    }
  };
}

export function fits(shape: Shape): (value: unknown) => boolean {
  return (value) => shape(value) === undefined;
}

function firstFault<Item>(
  entries: [string, Item][],
  faultIn: (item: Item, key: string) => string[] | undefined,
): string[] | undefined {
  for (const [key, item] of entries) {
    const path = faultIn(item, key);
    if (path) return [key, ...path];
  }
  return undefined;
}
