import { pack } from '../intl-values.ts';
import type { Core } from './core.ts';
import { defineMethods } from './define.ts';
import { sortAsNode } from './sort.ts';

const LOCALE_METHODS: [prototype: object, names: string[]][] = [
  [Number.prototype, ['toLocaleString']],
  [BigInt.prototype, ['toLocaleString']],
  [Date.prototype, ['toLocaleString', 'toLocaleDateString', 'toLocaleTimeString']],
  [String.prototype, ['toLocaleLowerCase', 'toLocaleUpperCase']],
];

/** English orders the other characters as ASCII does, apart from case. That spares a sort its calls to the worker. */
const NOT_PLAIN = /[^a-zA-Z\d ./-]/;

const LAST_MATCH = '$1 $2 $3 $4 $5 $6 $7 $8 $9 lastMatch lastParen leftContext rightContext'.split(' ');

type Localizable = { toLocaleString(...values: unknown[]): string } | null | undefined;

/** Replaces the methods in which QuickJS ignores the locale, and adds those that it lacks. */
export function completeBuiltIns({ native, unavailable }: Core): void {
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
      const a = String(this);
      const b = String(other);
      if (locales === undefined && options === undefined && !NOT_PLAIN.test(a + b)) return comparePlain(a, b);
      return native('localeCompare', a, b, pack(locales), pack(options));
    },
  });
  for (const prototype of [Array.prototype, Object.getPrototypeOf(Uint8Array.prototype) as object]) {
    defineMethods(prototype, {
      toLocaleString(this: ArrayLike<Localizable>, locales?: unknown, options?: unknown) {
        return Array.from(this, (item) => item?.toLocaleString(locales, options) ?? '').join();
      },
    });
  }
  for (const name of LAST_MATCH) {
    Object.defineProperty(RegExp, name, {
      get() {
        throw unavailable(`RegExp.${name}`, 'Use what exec() or match() returns.');
      },
    });
  }
  sortAsNode();
  defineMethods(Array, { fromAsync });
  defineMethods(BigInt, { asUintN });
  defineMethods(Error, { captureStackTrace });
}

/** Leaves out the frames from `above` inwards. A real error keeps the stack that QuickJS gave it. */
function captureStackTrace(target: object, above?: { name: string }): void {
  if (target instanceof Error && Object.hasOwn(target, 'stack')) return;
  const frames = String(new Error().stack).split('\n').slice(1);
  const last = above ? frames.findIndex((frame) => frame.includes(`at ${above.name} (`)) : -1;
  defineMethods(target, { stack: frames.slice(last + 1).join('\n') });
}

/** Case only decides between texts that are otherwise equal, and lower case is first. */
function comparePlain(a: string, b: string): number {
  if (a === b) return 0;
  const lowerA = a.toLowerCase();
  const lowerB = b.toLowerCase();
  return (lowerA === lowerB ? a > b : lowerA < lowerB) ? -1 : 1;
}

/** QuickJS's own gives a negative number when the top bit ends a word, as in a 64-bit hash. */
function asUintN(bits: number, value: bigint): bigint {
  const signed = BigInt.asIntN(bits, value);
  return signed < 0n ? signed + (1n << BigInt(Math.trunc(bits))) : signed;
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
