import { coded, defineLazily } from '../../guest/define.ts';
import { FORMATTING } from '../../guest/formatting.ts';
import { lendGlobals, missing, toText } from '../common.ts';
import { format, inspect } from '../core.ts';
import { moduleOf } from '../module-of.ts';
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

const { formatWithOptions, stripVTControlCharacters } = Reflect.get(inspect, FORMATTING) as Record<
  string,
  unknown
>;

function callbackify(original: (...values: unknown[]) => Promise<unknown>): Callable {
  return function (this: unknown, ...values) {
    const callback = (values.pop() as Callable).bind(this);
    const falsy = (reason: unknown): Error =>
      coded(
        Object.assign(new Error('Promise was rejected with falsy value'), { reason }),
        'ERR_FALSY_VALUE_REJECTION',
      );
    original.apply(this, values).then(
      (value) => process.nextTick(callback, null, value),
      (reason: unknown) => process.nextTick(callback, reason || falsy(reason)),
    );
  };
}

function inherits(child: Callable, parent: Callable): void {
  Object.defineProperty(child, 'super_', { value: parent, writable: true, configurable: true });
  Object.setPrototypeOf(child.prototype, parent.prototype as object);
}

/** The variable is read at each call, since a library may keep its logger from one run to the next. */
function debuglog(section: string): Callable {
  const isOn = (): boolean =>
    (process.env.NODE_DEBUG ?? '')
      .split(',')
      .some((pattern) =>
        new RegExp(`^${pattern.replace(/[^\w*]/g, '\\$&').replaceAll('*', '.*')}$`, 'i').test(section),
      );
  function log(...values: unknown[]): void {
    if (isOn()) console.error('%s %d: %s', section.toUpperCase(), process.pid, format(...values));
  }
  return Object.defineProperty(log, 'enabled', { get: isOn });
}

export const util = {
  formatWithOptions,
  stripVTControlCharacters,
  format,
  inspect,
  callbackify,
  debuglog,
  debug: debuglog,
  inherits,
  promisify: Object.assign(promisify, { custom: CUSTOM }),
  isDeepStrictEqual: (a: unknown, b: unknown) => isDeepEqual(a, b, true),
  deprecate: (original: Callable) => original,
  isArray: Array.isArray,
  toUSVString: toText,
  _extend: Object.assign,
  ...missing(
    'util',
    'aborted getSystemErrorMap getSystemErrorName parseArgs parseEnv styleText MIMEType',
    'There are format, inspect, promisify, callbackify, isDeepStrictEqual and types.',
  ),
};

lendGlobals(util, 'TextEncoder TextDecoder');
defineLazily(util, 'types', () => moduleOf('util/types'));
