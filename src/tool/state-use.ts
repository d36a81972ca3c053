// Whether code may use what lasts between runs, going by its words.
import type { Tool } from './types.ts';

export function usesMemory({ source = '' }: Tool): boolean {
  return /\bmemory\b/.test(source);
}

export function usesContext({ source = '' }: Tool): boolean {
  return /\b(context|ctx)\b/.test(source);
}

/** The context is read as a whole, or by a key that the code works out. */
const WHOLE_CONTEXT =
  /\b(context|ctx)\s*(\[|\.get\()\s*([^"'\s]|["'][^"'\n]*["']\s*\+)|\b(context|ctx)\.(items|keys|values|copy)\(|(\.\.\.|\*\*|\b(in|return) |[(:] ?)(context|ctx)\b(?![.[?]|: )/;

/** Those of `keys` that the code may read or write. */
export function contextKeysUsed(tool: Tool, keys: string[]): string[] {
  const { source = '' } = tool;
  if (tool.language === 'instruction' || !usesContext(tool)) return [];
  return WHOLE_CONTEXT.test(source) ? keys : keys.filter((key) => source.includes(key));
}

/** Such runs take turns: side by side, two that each read a count and write it back would lose one. */
export function usesState(tool: Tool): boolean {
  return tool.language !== 'instruction' && (usesMemory(tool) || usesContext(tool));
}
