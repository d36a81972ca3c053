import { visit, type JSONPath } from 'jsonc-parser';
import { asArray, asObject, own } from '../schema/json.ts';
import { otherPropertiesOf, partsOf } from '../schema/references.ts';
import type { Json, Schema } from '../schema/types.ts';
import type { Tool } from '../tool/types.ts';

/** Anything larger is a quantity, and not an id. */
const LARGEST_ID = 2 ** 64;

/** In arguments that have passed through a double, an integer that may not be the one that the model wrote. */
export function roundedNumberIn(argumentsText: string, { inputSchema }: Tool): number | undefined {
  let rounded: number | undefined;
  visit(argumentsText, {
    onLiteralValue(value: unknown, _offset, _length, _line, _column, pathOf) {
      if (typeof value !== 'number') return;
      const mayBeId = Math.abs(value) > Number.MAX_SAFE_INTEGER && Math.abs(value) <= LARGEST_ID;
      if (mayBeId && !isQuantity(pathOf(), inputSchema)) rounded ??= value;
    },
  });
  return rounded;
}

/** A `number` is a double anyway. One that may also be text is how a long id is declared. */
function isQuantity(path: JSONPath, root: Schema): boolean {
  let parts = partsOf([root], root);
  for (const step of path) {
    const inner = parts.flatMap((part) => schemasAt(step, part));
    parts = partsOf(inner, root);
  }
  const types = parts.flatMap(({ type }) => type ?? []);
  return types.includes('number') && !types.includes('string');
}

function schemasAt(step: string | number, part: Schema): (Json | undefined)[] {
  if (typeof step === 'number') return [asArray(part.prefixItems ?? part.items)[step] ?? part.items];
  const named = own(asObject(part.properties), step);
  return named ? [named] : otherPropertiesOf(part);
}
