import type { GuestClock, Native } from './core.ts';
import { defineMethods } from './define.ts';

const RealDate = Date;
/** What QuickJS is sure to read as Node does, and most dates are. The worker reads the rest. */
const PLAIN_ISO =
  /^\d{4}-(0[1-9]|1[0-2])-(0[1-9]|[12]\d|3[01])(T([01]\d|2[0-3]):[0-5]\d(:[0-5]\d(\.\d{3})?)?(Z|[+-][01]\d:[0-5]\d)?)?$/;
const ZONE_NAME = ' (Coordinated Universal Time)';

/** Installs a `Date` that obeys the clock, and reads and writes text as Node's does. `onRead` hears of each read. */
export function installClock(native: Native, onRead: () => void): GuestClock {
  let fixed: number | undefined;
  let origin = 0;
  let preciseOrigin: number | undefined;

  function now(): number {
    onRead();
    return fixed ?? RealDate.now();
  }

  function parse(given: unknown): number {
    const text = String(given);
    return PLAIN_ISO.test(text) ? RealDate.parse(text) : (native('parseDate', text) ?? NaN);
  }

  function Date(...values: unknown[]): unknown {
    const target = new.target as typeof Date | undefined;
    if (!target) return new RealDate(now()).toString();
    if (values.length === 0) values[0] = now();
    else if (values.length === 1 && typeof values[0] === 'string') values[0] = parse(values[0]);
    return Reflect.construct(RealDate, values, target);
  }
  Date.prototype = RealDate.prototype;
  defineMethods(Date, { now, parse, UTC: RealDate.UTC });
  defineMethods(RealDate.prototype, { constructor: Date });
  defineMethods(globalThis, { Date });

  for (const name of ['toString', 'toTimeString'] as const) {
    const original = Reflect.get(RealDate.prototype, name);
    defineMethods(RealDate.prototype, {
      [name](this: Date) {
        return original.call(this) + (Number.isNaN(this.getTime()) ? '' : ZONE_NAME);
      },
    });
  }

  return {
    start(standsAt) {
      fixed = standsAt;
      origin = now();
    },
    elapsed() {
      if (fixed !== undefined) return 0;
      const precise = native('preciseTime');
      preciseOrigin ??= precise - (now() - origin);
      return precise - preciseOrigin;
    },
    get origin() {
      onRead();
      return origin;
    },
  };
}
