import { defineLazily } from '../../guest/define.ts';
import { missing } from '../common.ts';
import { format, inspect } from '../core.ts';
import { isDeepEqual } from './deep-equal.ts';
import { timersPromises } from './timers.ts';

type Callable = (...values: unknown[]) => unknown;

const CUSTOM = Symbol.for('nodejs.util.promisify.custom');
Object.assign(setTimeout, { [CUSTOM]: timersPromises.setTimeout });
Object.assign(setImmediate, { [CUSTOM]: timersPromises.setImmediate });

function promisify(original: Callable & { [CUSTOM]?: Callable }): Callable {
  function promisified(this: unknown, ...values: unknown[]): Promise<unknown> {
    return new Promise((resolve, reject) => {
      original.call(this, ...values, (error: Error | null, value: unknown) =>
        error ? reject(error) : resolve(value),
      );
    });
  }
  return original[CUSTOM] ?? promisified;
}

const KINDS = ['ArrayBuffer', 'AsyncFunction', 'Date', 'Map', 'Promise', 'RegExp', 'Set', 'Uint8Array'];
const isKind = (kind: string) => (value: unknown) =>
  Object.prototype.toString.call(value) === `[object ${kind}]`;

export const util = {
  format,
  inspect,
  promisify: Object.assign(promisify, { custom: CUSTOM }),
  isDeepStrictEqual: (a: unknown, b: unknown) => isDeepEqual(a, b, true),
  deprecate: (original: Callable) => original,
  inherits: (child: Callable, parent: Callable) =>
    void Object.setPrototypeOf(child.prototype, parent.prototype as object),
  types: {
    ...Object.fromEntries(KINDS.map((kind) => [`is${kind}`, isKind(kind)])),
    isNativeError: isKind('Error'),
  },
  ...missing(
    'util',
    'callbackify debuglog parseArgs styleText MIMEType',
    'There are format, inspect, promisify, isDeepStrictEqual and types.',
  ),
};

for (const name of ['TextEncoder', 'TextDecoder'])
  defineLazily(util, name, () => Reflect.get(globalThis, name));
