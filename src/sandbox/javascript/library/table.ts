import { inspect } from './core.ts';

type Columns = Map<string, string[]>;

const WIDE = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{Emoji_Presentation}\uff01-\uff60]/gu;

const isObject = (value: unknown): value is object => typeof value === 'object' && value !== null;
const widthOf = (text: string): number => Array.from(text.replace(/\p{M}/gu, '').replace(WIDE, '  ')).length;

function cell(value: unknown): string {
  const isBig = isObject(value) && !Array.isArray(value) && Object.keys(value).length > 2;
  return inspect(value, { depth: isBig ? -1 : 0, maxArrayLength: 3, breakLength: Infinity });
}

function collectionColumns(rows: Map<unknown, unknown> | Set<unknown>): Columns {
  const columns: Columns = new Map([['(iteration index)', Array.from(rows, (_, index) => String(index))]]);
  if (rows instanceof Map) columns.set('Key', Array.from(rows.keys(), cell));
  return columns.set('Values', Array.from(rows.values(), cell));
}

function recordColumns(rows: object, only?: string[]): Columns {
  const byKey = Object.create(null) as Record<string, string[]>;
  const plain: string[] = [];
  Object.values(rows).forEach((row: unknown, index) => {
    if (!only && !isObject(row)) plain[index] = cell(row);
    for (const key of only ?? (isObject(row) ? Object.keys(row) : []))
      (byKey[key] ??= [])[index] =
        isObject(row) && Object.hasOwn(row, key) ? cell(Reflect.get(row, key)) : '';
  });
  const columns: Columns = new Map([['(index)', Object.keys(rows)], ...Object.entries(byKey)]);
  return plain.length > 0 ? columns.set('Values', plain) : columns;
}

/** What Node's `console.table` prints. */
export function drawTable(rows: object, only?: string[]): string {
  const columns =
    rows instanceof Map || rows instanceof Set ? collectionColumns(rows) : recordColumns(rows, only);
  const [indexes = []] = columns.values();
  const lines = [
    [...columns.keys()],
    ...indexes.map((_, row) => Array.from(columns.values(), (cells) => cells[row] ?? '')),
  ];
  const widths = Array.from(columns, ([name, cells]) =>
    cells.reduce((most, text) => Math.max(most, widthOf(text)), widthOf(name)),
  );

  const rule = (left: string, middle: string, right: string): string =>
    left + widths.map((width) => '─'.repeat(width + 2)).join(middle) + right;
  const [head, ...body] = lines.map(
    (cells) =>
      `│ ${cells.map((text, at) => text + ' '.repeat((widths[at] ?? 0) - widthOf(text))).join(' │ ')} │`,
  );
  return [rule('┌', '┬', '┐'), head, rule('├', '┼', '┤'), ...body, rule('└', '┴', '┘')].join('\n');
}
