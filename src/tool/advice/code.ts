import { asArray } from '../../schema/json.ts';
import { declaredInputs, partsOf } from '../../schema/references.ts';
import type { Schema } from '../../schema/types.ts';
import type { Tool } from '../types.ts';
import { hasKeyword, isNullable } from './fields.ts';
import type { Advice, Facts } from './types.ts';

/** The facts may be an edit behind, so only inputs that are still declared count. */
export function adviseOnCode(tool: Tool, { unused = [], comparedWithNull = [] }: Facts): Advice[] {
  // In Python an input that is left out is None, so there the comparison is right.
  const isJavaScript = tool.language === 'javascript' || tool.language === 'typescript';
  return [...declaredInputs(tool.inputSchema)].flatMap(([name, schema]) => {
    if (unused.includes(name)) return [neverUsed(name)];
    const isCompared = isJavaScript && comparedWithNull.includes(name);
    return isCompared && canOnlyBeLeftOut(name, schema, tool.inputSchema) ? [neverNull(name)] : [];
  });
}

function canOnlyBeLeftOut(name: string, schema: Schema, root: Schema): boolean {
  const parts = partsOf([schema], root);
  const refusesNull = hasKeyword(parts, 'type', 'enum', 'const') && !isNullable(parts);
  const isAlwaysThere = asArray(root.required).includes(name) || hasKeyword(parts, 'default');
  return refusesNull && !isAlwaysThere;
}

function neverUsed(name: string): Advice {
  return {
    id: `code-unused:${name}`,
    about: 'code',
    message: `The code never uses the input "${name}".`,
    why: 'A model that fills it in will believe that it had an effect.',
  };
}

function neverNull(name: string): Advice {
  return {
    id: `code-null:${name}`,
    about: 'code',
    message: `The code compares "${name}" with null, which it can never be.`,
    why: 'An optional input that is left out arrives as undefined, so compare it with that.',
  };
}
