import { pack } from '../intl-values.ts';
import type { Native } from './core.ts';
import { defineMethods } from './define.ts';

const LOCALE_METHODS: [prototype: object, names: string[]][] = [
  [Number.prototype, ['toLocaleString']],
  [BigInt.prototype, ['toLocaleString']],
  [Date.prototype, ['toLocaleString', 'toLocaleDateString', 'toLocaleTimeString']],
  [String.prototype, ['toLocaleLowerCase', 'toLocaleUpperCase']],
];

type Localizable = { toLocaleString(...values: unknown[]): string } | null | undefined;

/** Replaces the methods in which QuickJS ignores the locale, and adds those that it lacks. */
export function completeBuiltIns(native: Native): void {
  for (const [prototype, names] of LOCALE_METHODS) {
    for (const name of names) {
      defineMethods(prototype, {
        [name](this: unknown, locales?: unknown, options?: unknown) {
          return native('toLocale', name, pack(this), pack(locales), pack(options));
        },
      });
    }
  }
  defineMethods(String.prototype, {
    localeCompare(this: unknown, other: unknown, locales?: unknown, options?: unknown) {
      return native('localeCompare', String(this), String(other), pack(locales), pack(options));
    },
  });
  for (const prototype of [Array.prototype, Object.getPrototypeOf(Uint8Array.prototype) as object]) {
    defineMethods(prototype, {
      toLocaleString(this: ArrayLike<Localizable>, locales?: unknown, options?: unknown) {
        return Array.from(this, (item) => item?.toLocaleString(locales, options) ?? '').join();
      },
    });
  }
  defineMethods(Array, { fromAsync });
  // Custom error classes often call this. QuickJS has filled in the stack by then.
  defineMethods(Error, { captureStackTrace: () => undefined });
}

async function fromAsync(
  items: AsyncIterable<unknown> | ArrayLike<unknown>,
  map?: (item: unknown, index: number) => unknown,
  owner?: unknown,
): Promise<unknown[]> {
  const isIterable = Symbol.asyncIterator in Object(items) || Symbol.iterator in Object(items);
  const all: unknown[] = [];
  for await (const item of (isIterable
    ? items
    : Array.from(items as ArrayLike<unknown>)) as AsyncIterable<unknown>)
    all.push(map ? await map.call(owner, item, all.length) : item);
  return all;
}
