interface Span {
  start: string;
  end: string;
}

export function main(day: Span, busy: Span[], minutes: number): Span[] {
  const meetings = busy.toSorted((a, b) => a.start.localeCompare(b.start));
  const free: Span[] = [];
  let start = day.start;

  for (const meeting of [...meetings, { start: day.end, end: day.end }]) {
    const end = meeting.start < day.end ? meeting.start : day.end;
    if (toMinutes(end) - toMinutes(start) >= minutes) free.push({ start, end });
    if (meeting.end > start) start = meeting.end;
  }
  return free;
}

function toMinutes(time: string): number {
  return Number(time.slice(0, 2)) * 60 + Number(time.slice(3));
}
