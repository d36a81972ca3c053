// A test's clock and seed, which give the values that they give on the page.
import type { Randomness } from '../../../runtime/job.ts';
import type { Native } from '../../../sandbox/javascript/guest/core.ts';
import { randomInt, randomUuid, withCallback } from '../../../sandbox/javascript/guest/crypto.ts';
import { byteSource, seededRandom } from '../../../sandbox/javascript/guest/random.ts';
import { nodeModule } from './modules.ts';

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

  const randomUUID = (): string => randomUuid(draw);
  Object.assign(crypto, { getRandomValues: fill, randomUUID });
  Object.assign(nodeModule('crypto'), {
    randomUUID,
    randomFillSync: fill,
    randomFill: withCallback(fill),
    randomInt: withCallback((...bounds: number[]) => randomInt(draw, bounds)),
    randomBytes: withCallback((count: number) => Buffer.from(draw(count))),
  });
}
