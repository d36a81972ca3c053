// A test's clock and seed, which give the values that they give on the page.
import type { Randomness } from '../../../runtime/job.ts';
import type { Native } from '../../../sandbox/javascript/guest/core.ts';
import { byteSource, seededRandom } from '../../../sandbox/javascript/guest/random.ts';
import { nodeModule } from './modules.ts';

const INTEGER_RANGE = 2 ** 48;

export function fixClock(now: number): void {
  const RealDate = Date;
  RealDate.now = () => now;
  globalThis.Date = RealDate.prototype.constructor = new Proxy(RealDate, {
    apply: () => new RealDate(now).toString(),
    construct: (target, values, kind) =>
      Reflect.construct(target, values.length > 0 ? values : [now], kind) as Date,
  });
  performance.now = () => 0;

  // Given no date, these would read the real clock.
  const formats = Intl.DateTimeFormat.prototype;
  const { format, formatToParts } = Object.getOwnPropertyDescriptors(formats);
  Object.defineProperty(formats, 'format', {
    get(this: Intl.DateTimeFormat) {
      return (date: number | Date = now) => format.get?.call(this)(date);
    },
  });
  formats.formatToParts = function (date: number | Date = now) {
    return formatToParts.value?.call(this, date) ?? [];
  };
}

export function seedRandomness(random: Randomness): void {
  Math.random = seededRandom(random.seed);
  if (!random.isFixed) return;
  // A fixed seed asks its host for nothing.
  const draw = byteSource(random, undefined as unknown as Native);

  function fill(view: ArrayBufferView): ArrayBufferView {
    new Uint8Array(view.buffer, view.byteOffset, view.byteLength).set(draw(view.byteLength));
    return view;
  }

  function randomUUID(): string {
    const bytes = Buffer.from(draw(16));
    bytes[6] = 0x40 | (bytes.readUInt8(6) & 0x0f);
    bytes[8] = 0x80 | (bytes.readUInt8(8) & 0x3f);
    return bytes.toString('hex').replace(/(.{8})(.{4})(.{4})(.{4})/, '$1-$2-$3-$4-');
  }

  function randomInt(...bounds: number[]): number {
    const [min = 0, max = 0] = bounds.length < 2 ? [0, ...bounds] : bounds;
    const range = max - min;
    if (!(range > 0 && range < INTEGER_RANGE))
      throw new RangeError('The value of "max" must be greater than "min".');
    const drawn = Buffer.from(draw(6)).readUIntBE(0, 6);
    return drawn < INTEGER_RANGE - (INTEGER_RANGE % range) ? min + (drawn % range) : randomInt(min, max);
  }

  Object.assign(crypto, { getRandomValues: fill, randomUUID });
  Object.assign(nodeModule('crypto'), {
    randomUUID,
    randomFillSync: fill,
    randomFill: withCallback(fill),
    randomInt: withCallback(randomInt),
    randomBytes: withCallback((count: number) => Buffer.from(draw(count))),
  });
}

function withCallback(make: (...values: never[]) => unknown): (...values: unknown[]) => unknown {
  return (...values) => {
    const callback = values.at(-1);
    if (typeof callback !== 'function') return make(...(values as never[]));
    const value = make(...(values.slice(0, -1) as never[]));
    return void setImmediate(callback as (error: null, value: unknown) => void, null, value);
  };
}
