import { visit } from 'jsonc-parser';
import { subschemas } from '../tool/subschemas.ts';
import type { Tool } from '../tool/types.ts';

/** Anything larger is a quantity, and not an id. */
const LARGEST_ID = 2 ** 64;

/** In arguments that have passed through a double, an integer that may not be the one that the model wrote. */
export function roundedNumberIn(argumentsText: string, { inputSchema }: Tool): number | undefined {
  if (!subschemas(inputSchema).some(({ type }) => [type].flat().includes('integer'))) return undefined;
  let rounded: number | undefined;
  visit(argumentsText, {
    onLiteralValue(value: unknown) {
      if (typeof value !== 'number') return;
      if (Math.abs(value) > Number.MAX_SAFE_INTEGER && Math.abs(value) <= LARGEST_ID) rounded ??= value;
    },
  });
  return rounded;
}
