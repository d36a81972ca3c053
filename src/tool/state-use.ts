// Whether code may use what lasts between runs, going by its words.
import type { Tool } from './types.ts';

export function usesMemory({ source = '' }: Tool): boolean {
  return /\bmemory\b/.test(source);
}

export function usesContext({ source = '' }: Tool): boolean {
  return /\b(context|ctx)\b/.test(source);
}

/** Such runs take turns: side by side, two that each read a count and write it back would lose one. */
export function usesState(tool: Tool): boolean {
  return tool.language !== 'instruction' && (usesMemory(tool) || usesContext(tool));
}
