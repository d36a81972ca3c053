import { clock } from './core.ts';

interface Entry {
  name: string;
  entryType: 'mark' | 'measure';
  startTime: number;
  duration: number;
  detail: unknown;
}

type Moment = string | number;

let entries: Entry[] = [];

function record(entry: Entry): Entry {
  entries.push(entry);
  return entry;
}

function timeOf(moment: Moment): number {
  if (typeof moment === 'number') return moment;
  const mark = entries.findLast(({ name, entryType }) => name === moment && entryType === 'mark');
  if (!mark) throw new DOMException(`The "${moment}" performance mark has not been set`, 'SyntaxError');
  return mark.startTime;
}

const select = (type?: string, name?: string): Entry[] =>
  entries
    .filter((entry) => (type ?? entry.entryType) === entry.entryType && (name ?? entry.name) === entry.name)
    .sort((a, b) => a.startTime - b.startTime);

function clear(type: string, name?: string): void {
  const cleared = new Set(select(type, name));
  entries = entries.filter((entry) => !cleared.has(entry));
}

export const performance = {
  timeOrigin: clock.origin,
  now: () => clock.elapsed(),
  mark: (name: string, { startTime = clock.elapsed(), detail = null }: Partial<Entry> = {}) =>
    record({ name, entryType: 'mark', startTime, duration: 0, detail }),
  measure(
    name: string,
    from?: string | { start?: Moment; end?: Moment; duration?: number; detail?: unknown },
    to?: string,
  ) {
    const {
      start,
      end,
      duration,
      detail = null,
    } = typeof from === 'object' ? from : { start: from, end: to };
    const endTime =
      start !== undefined && duration !== undefined
        ? timeOf(start) + duration
        : timeOf(end ?? clock.elapsed());
    const startTime = timeOf(start ?? endTime - (duration ?? endTime));
    return record({ name, entryType: 'measure', startTime, duration: endTime - startTime, detail });
  },
  getEntries: () => select(),
  getEntriesByType: (type: string) => select(type),
  getEntriesByName: (name: string, type?: string) => select(type, name),
  clearMarks: (name?: string) => clear('mark', name),
  clearMeasures: (name?: string) => clear('measure', name),
};
