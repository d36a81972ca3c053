import type { Field } from '../../../schema/form.ts';

/** An integer that may also be digits in text, as a 64-bit id is, needs one box and no choice between the two. */
export function withLongInteger(field: Field): Field & { takesText?: boolean } {
  if (field.kind !== 'union') return field;
  const [first, second, ...others] = field.branches.map(({ schema }) => schema);
  const isLong = first?.type === 'integer' && second?.type === 'string' && others.length === 0;
  // One `type` list with a pattern gives both branches that pattern.
  const takesDigits = first?.pattern !== undefined;
  return isLong && takesDigits ? { ...field, kind: 'number', typeLabel: 'integer', takesText: true } : field;
}
