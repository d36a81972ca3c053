import { tzOffset } from '@date-fns/tz';
import type { Settler } from './conventions.ts';
import { quoted } from './types.ts';

const MINUTE_MS = 60_000;
const DAY_MS = 24 * 60 * MINUTE_MS;

/** The offset, as ISO text, for a time that was written without one. `day` is absent for a time of day. */
export function offsetFor(
  text: string,
  day: string | undefined,
  clock: string,
  settler: Settler,
): string | undefined {
  const zone = settler.ask('timeZone', `${quoted(text)} has no time zone. Which is meant?`);
  if (zone === undefined) return undefined;
  if (zone === 'UTC') return 'Z';
  if (/^[-+]/.test(zone)) return zone;

  const [offset, other] = day ? offsetsAt(`${day}T${clock}`, zone) : offsetsThisYear(zone);
  if (offset !== undefined && other === undefined) return isoOffset(offset);
  settler.reject(
    day
      ? `${offset === undefined ? 'does not occur' : 'occurs twice'} in ${zone}, where the clocks change then. Add its offset`
      : `has no date, and the offset of ${zone} changes during the year. Choose an offset, such as UTC+01:00`,
  );
  return undefined;
}

/** None in the hour that the clocks skip, and two in the hour that they repeat. */
function offsetsAt(local: string, zone: string): number[] {
  const time = Date.parse(`${local}Z`);
  const near = new Set([time - DAY_MS, time + DAY_MS].map((each) => tzOffset(zone, new Date(each))));
  return [...near].filter((offset) => tzOffset(zone, new Date(time - offset * MINUTE_MS)) === offset);
}

function offsetsThisYear(zone: string): number[] {
  const year = new Date().getFullYear();
  return [...new Set([0, 6].map((month) => tzOffset(zone, new Date(year, month))))];
}

export function isoOffset(minutes: number): string {
  return `${minutes < 0 ? '-' : '+'}${new Date(Math.abs(minutes) * MINUTE_MS).toISOString().slice(11, 16)}`;
}
