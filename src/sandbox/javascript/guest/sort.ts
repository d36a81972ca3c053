import { defineMethods } from './define.ts';

type Compare = (a: unknown, b: unknown) => number;
type Sort = (this: unknown[], compare?: Compare) => unknown[];

/** Like V8, it only ever asks whether a later item goes before an earlier one. */
function mergeSort(items: unknown[], compare: Compare): unknown[] {
  const { length } = items;
  let from = items;
  let to = items.slice();
  for (let width = 1; width < length; width *= 2) {
    for (let at = 0; at < length;) {
      const middle = at + width < length ? at + width : length;
      const end = middle + width < length ? middle + width : length;
      let left = at;
      let right = middle;
      while (left < middle && right < end)
        to[at++] = compare(from[right], from[left]) < 0 ? from[right++] : from[left++];
      while (left < middle) to[at++] = from[left++];
      while (right < end) to[at++] = from[right++];
    }
    [from, to] = [to, from];
  }
  return from;
}

/** A comparer that never says "equal", such as `a > b ? 1 : -1`, is common, and QuickJS would order its ties otherwise. */
export function sortAsNode(): void {
  const { sort: original, toSorted } = Array.prototype as Record<'sort' | 'toSorted', Sort>;
  function sort(this: unknown[], compare?: Compare): unknown[] {
    if (typeof compare !== 'function' || !Array.isArray(this) || this.includes(undefined))
      return original.call(this, compare);
    const sorted = mergeSort(Array.from(this), compare);
    for (let at = 0; at < sorted.length; at++) this[at] = sorted[at];
    return this;
  }
  defineMethods(Array.prototype, {
    sort,
    toSorted(this: unknown[], compare?: Compare) {
      return typeof compare === 'function'
        ? sort.call(Array.from(this), compare)
        : toSorted.call(this, compare);
    },
  });
}
