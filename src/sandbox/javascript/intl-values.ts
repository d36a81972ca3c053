/** A value for `Intl`, as JSON. A pair holds what JSON would lose, such as -0, a bigint or a date. */
export type Packed = string | number | boolean | null | [kind: string, content?: unknown];

export function pack(value: unknown): Packed {
  if (typeof value === 'string' || typeof value === 'boolean' || value === null) return value;
  if (value === undefined) return ['undefined'];
  if (typeof value === 'number') {
    if (Object.is(value, -0)) return ['number', '-0'];
    return Number.isFinite(value) ? value : ['number', String(value)];
  }
  if (typeof value === 'bigint') return ['bigint', String(value)];
  if (value instanceof Date) return ['date', String(value.getTime())];
  if (typeof value !== 'object') return ['undefined'];
  if (value instanceof String || value instanceof Number || value instanceof BigInt)
    return pack(value.valueOf());
  if (Symbol.iterator in value) return ['list', Array.from(value as Iterable<unknown>, pack)];

  // An object that can say what it stands for, such as an `Intl.Locale` or a decimal, is taken for that.
  const { toString } = value as { toString?: () => string };
  if (toString && toString !== Object.prototype.toString) return toString.call(value);
  return ['object', Object.entries(value).map(([key, inner]) => [key, pack(inner)])];
}

export function unpack(packed: Packed): unknown {
  if (!Array.isArray(packed)) return packed;
  const [kind, content] = packed;
  switch (kind) {
    case 'number':
      return Number(content);
    case 'bigint':
      return BigInt(content as string);
    case 'date':
      return new Date(Number(content));
    case 'list':
      return (content as Packed[]).map(unpack);
    case 'object':
      return Object.fromEntries((content as [string, Packed][]).map(([key, inner]) => [key, unpack(inner)]));
    default:
      return undefined;
  }
}
