/**
 * @param {string} start
 * @param {number} days
 * @param {string[]} holidays
 */
function main(start, days, holidays) {
  const date = new Date(start);
  const skipped = [];

  for (let left = Math.abs(days); left > 0;) {
    date.setDate(date.getDate() + Math.sign(days));
    if (date.getDay() === 0 || date.getDay() === 6) continue;
    if (holidays.includes(isoDate(date))) skipped.push(isoDate(date));
    else left--;
  }
  return { date: isoDate(date), holidays_skipped: skipped };
}

/** @param {Date} date */
function isoDate(date) {
  return date.toISOString().slice(0, 10);
}
