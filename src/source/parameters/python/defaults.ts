import { descendantsOf, type Node } from './tree.ts';

/**
 * Whether a default is the same value after it has been filled in as JSON and converted to the parameter's type.
 * `(1, 2)` and `1.0` are not, unless the annotation says so. Left out of the schema, the function's own applies.
 */
export function survivesJson(value: Node | undefined, annotation: Node | undefined): boolean {
  if (!value) return true;
  const type = annotation?.text ?? '';
  return [value, ...descendantsOf(value)].every(({ kind, text }) => {
    if (kind === 'TupleExpression') return /tuple/i.test(type);
    if (kind === 'SetExpression') return /set/i.test(type);
    if (kind === 'MemberExpression') return annotation !== undefined;
    if (kind !== 'Number') return true;
    const number = Number(text.replaceAll('_', ''));
    if (/^(0[xob].*|[\d_]+)$/i.test(text)) return Number.isSafeInteger(number);
    return !Number.isInteger(number) || (/float/i.test(type) && !/\bint\b/.test(type));
  });
}
