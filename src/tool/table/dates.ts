// Dates and times as spreadsheets show them, as the ISO text that a schema's `format` asks for.
import type { Settle } from './conventions.ts';

const MONTHS = 'january february march april may june july august september october november december'.split(
  ' ',
);
const TIME =
  /(?:^|T|,? )(\d{1,2}):(\d\d)(?::(\d\d)([.,]\d+)?)? ?(?:([ap])\.?m\.?)? ?(Z|UTC|GMT|[-+]\d\d(?::?\d\d)?)?$/i;
/** As in Excel: 29 is 2029, and 30 is 1930. */
const CENTURY_TURNS_AT = 30;
const MAX_LENGTH = 100;

export const DATE_FORMATS: Record<string, string> = {
  date: 'a date, such as 2024-12-31',
  'date-time': 'a date and time, such as 2024-12-31 14:30',
  time: 'a time, such as 14:30',
};

/** A time without a zone is in UTC, as it is for tools. */
export function readDate(given: string, format: string, settle: Settle): string | undefined {
  if (given.length > MAX_LENGTH) return undefined;
  const text = given.trim().replace(/\s+/g, ' ');
  const clock = TIME.exec(text);
  const time = clock ? isoTime(clock) : '00:00:00Z';
  const dayText = text.slice(0, clock?.index);
  if (time === undefined) return undefined;
  if (format === 'time') return clock && dayText === '' ? time : undefined;

  const day = readDay(dayText, settle);
  if (format === 'date') return /^00:00:00(\.0+)?[Z+-]/.test(time) ? day : undefined;
  return day && `${day}T${time}`;
}

function isoTime(clock: RegExpExecArray): string | undefined {
  const [, hours = '', minutes = '', seconds = '00', fraction = '', half, zone = ''] = clock;
  const hour = half ? (Number(hours) % 12) + (half.toLowerCase() === 'p' ? 12 : 0) : Number(hours);
  if (Number(hours) > (half ? 12 : 23) || Number(minutes) > 59 || Number(seconds) > 60) return undefined;
  const [, zoneHours, zoneMinutes = '00'] = /^([-+]\d\d):?(\d\d)?$/.exec(zone) ?? [];
  const offset = zoneHours ? `${zoneHours}:${zoneMinutes}` : 'Z';
  return `${String(hour).padStart(2, '0')}:${minutes}:${seconds}${fraction.replace(',', '.')}${offset}`;
}

function readDay(text: string, settle: Settle): string | undefined {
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

  const [dayFirst, monthFirst] = [isoDay(third, second, first), isoDay(third, first, second)];
  // A month's name says nothing about the order of dates that have none.
  if (/[a-z]/.test(first + second)) return dayFirst ?? monthFirst;
  return settle('dateOrder', text, { dayFirst, monthFirst });
}

function isoDay(year: string, month: string, day: string): string | undefined {
  if (!/^(\d\d){1,2}$/.test(year) || !/^\d\d?$/.test(day)) return undefined;
  const century = year.length === 4 ? '' : Number(year) < CENTURY_TURNS_AT ? '20' : '19';
  const monthNumber = /^[a-z]{3,}$/.test(month)
    ? String(MONTHS.findIndex((name) => name.startsWith(month)) + 1)
    : month;
  const iso = `${century}${year}-${monthNumber.padStart(2, '0')}-${day.padStart(2, '0')}`;
  // `Date` would take 30 February for a day in March.
  const date = new Date(`${iso}T00:00:00Z`);
  return !Number.isNaN(date.getTime()) && date.toISOString().startsWith(iso) ? iso : undefined;
}
