// Dates and times as spreadsheets show them, as the ISO text that a schema's `format` asks for.
import type { Settler } from './conventions.ts';
import { quoted } from './types.ts';
import { offsetFor } from './zones.ts';

const MONTHS = 'january february march april may june july august september october november december'.split(
  ' ',
);
const TIME =
  /(?:^|T|,? )(\d{1,2}):(\d\d)(?::(\d\d)([.,]\d+)?)? ?(?:([ap])\.?m\.?)? ?(Z|UTC|GMT|[-+]\d\d(?::?\d\d)?)?$/i;
/** The first of the hundred years that two digits can stand for. */
const FIRST_YEARS: Record<string, number> = {
  from1900: 1900,
  from1930: 1930,
  from2000: 2000,
  yearFirst: 2000,
};
const MAX_LENGTH = 100;

export const DATE_FORMATS: Record<string, string> = {
  date: 'a date, such as 2024-12-31',
  'date-time': 'a date and time, such as 2024-12-31 14:30',
  time: 'a time, such as 14:30',
};

export function readDate(given: string, format: string, settler: Settler): string | undefined {
  if (given.length > MAX_LENGTH) return undefined;
  const text = given.trim().replace(/\s+/g, ' ');
  const found = TIME.exec(text);
  const time = found ? isoTime(found) : { clock: '00:00:00' };
  const dayText = text.slice(0, found?.index);
  if (time === undefined) return undefined;
  if (format === 'date') return /^00:00:00(\.0+)?$/.test(time.clock) ? readDay(dayText, settler) : undefined;

  const day = format === 'time' ? undefined : readDay(dayText, settler);
  if (format === 'time' ? !found || dayText !== '' : !day) return undefined;
  const offset = time.offset ?? offsetFor(text, day, time.clock, settler);
  return offset && `${day ? `${day}T` : ''}${time.clock}${offset}`;
}

function isoTime(found: RegExpExecArray): { clock: string; offset?: string } | undefined {
  const [, hours = '', minutes = '', seconds = '00', fraction = '', half, zone = ''] = found;
  const hour = half ? (Number(hours) % 12) + (half.toLowerCase() === 'p' ? 12 : 0) : Number(hours);
  if (Number(hours) > (half ? 12 : 23) || Number(minutes) > 59 || Number(seconds) > 60) return undefined;
  const [, zoneHours, zoneMinutes = '00'] = /^([-+]\d\d):?(\d\d)?$/.exec(zone) ?? [];
  const clock = `${String(hour).padStart(2, '0')}:${minutes}:${seconds}${fraction.replace(',', '.')}`;
  if (zone === '') return { clock };
  return { clock, offset: zoneHours ? `${zoneHours}:${zoneMinutes}` : 'Z' };
}

function readDay(text: string, settler: Settler): string | undefined {
  const parts = text
    .toLowerCase()
    .replace(/^(mon|tue|wed|thu|fri|sat|sun)[a-z]*/, '')
    .replace(/(?<=\d)(st|nd|rd|th)\b/, '')
    .replace(/^(\d{4})(\d\d)(\d\d)$/, '$1-$2-$3')
    .split(/[-/., ]+/)
    .filter(Boolean);
  const [first = '', second = '', third = ''] = parts;
  if (parts.length !== 3) return undefined;
  if (/^\d{4}$/.test(first)) return isoDay(first, second, third);

  if (!/^\d\d$/.test(third)) return orderedDay(text, [first, second, third], settler);

  const asYearFirst = isoDay(`20${first}`, second, third);
  if (!asYearFirst && !isoDay('2000', first, second) && !isoDay('2000', second, first)) return undefined;
  const way = settler.ask('shortYear', `${quoted(text)} has a year of two digits. Which years are meant?`);
  if (way === 'yearFirst') return asYearFirst;
  const start = FIRST_YEARS[way ?? ''];
  if (start === undefined) return undefined;
  const year = start + ((Number(third) - (start % 100) + 100) % 100);
  return orderedDay(text, [first, second, String(year)], settler);
}

function orderedDay(
  text: string,
  [first, second, year]: [string, string, string],
  settler: Settler,
): string | undefined {
  const [dayFirst, monthFirst] = [isoDay(year, second, first), isoDay(year, first, second)];
  // A month's name says nothing about the order of dates that have none.
  if (/[a-z]/.test(first + second)) return dayFirst ?? monthFirst;
  return settler.pick('dateOrder', text, { dayFirst, monthFirst });
}

function isoDay(year: string, month: string, day: string): string | undefined {
  if (!/^\d{4}$/.test(year) || !/^\d\d?$/.test(day)) return undefined;
  const monthNumber = /^[a-z]{3,}$/.test(month)
    ? String(MONTHS.findIndex((name) => name.startsWith(month)) + 1)
    : month;
  // `Date` would take 30 February for a day in March.
  const date = new Date(Date.UTC(Number(year), Number(monthNumber) - 1, Number(day)));
  const exists = /^\d\d?$/.test(monthNumber) && date.getUTCMonth() === Number(monthNumber) - 1;
  return exists ? `${year}-${monthNumber.padStart(2, '0')}-${day.padStart(2, '0')}` : undefined;
}
