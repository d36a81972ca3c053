const ISO_DATE = /^([+-]\d\d)?\d{4}(-\d\d){0,2}$/;
const ISO_TIME = /\dT\d\d:[\d:.]+$/i;
/** A name, or an offset that follows a time. */
const ZONE = /\d.*(?<![a-z])(z|utc?|gmt|[ecmp][sd]t)(?![a-z])|:\d\d?(\.\d+)?\s*([ap]m\b)?\s*[+-]\d/i;

/** `Date.parse` in UTC. The worker's own would read a text with no zone in the person's. */
export function parseDate(given: string): number | null {
  const text = given.replace(/\([^)]*\)?/g, ' ');
  let zone = ' UTC';
  if (ISO_DATE.test(text) || ZONE.test(text)) zone = '';
  else if (ISO_TIME.test(text)) zone = 'Z';
  const time = Number.isNaN(Date.parse(given)) ? NaN : Date.parse(text + zone);
  return Number.isNaN(time) ? null : time;
}

export const preciseTime = (): number => performance.now();
