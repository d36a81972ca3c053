import { sameJson } from '../schema/json.ts';
import { fileEntryOf } from './entry.ts';
import type { Definition } from './program.ts';
import type { Tool } from './types.ts';

/** The fields of a tool that follow its code, where that defines a tool object. */
export function fieldsFrom({
  name,
  description,
  inputSchema,
  outputSchema,
  annotations,
}: Definition): Partial<Tool> {
  const parsed = {
    ...(description !== undefined && { description }),
    // A union of objects has no type of its own.
    ...(inputSchema && { inputSchema: { type: 'object', ...inputSchema } }),
    ...(outputSchema && { outputSchema }),
  };
  return { ...(name !== undefined && { name }), ...parsed, ...(annotations && { annotations }), parsed };
}

/** Clears the fields that came from the code, and that its definition no longer has. */
export function withoutDeleted(tool: Tool, definition: Definition): Partial<Tool> {
  const isDeleted = (field: keyof Definition & keyof Required<Tool>['parsed']): boolean =>
    definition[field] === undefined && sameJson(tool[field], tool.parsed?.[field]);
  return {
    ...(isDeleted('description') && { description: undefined }),
    ...(isDeleted('inputSchema') && { inputSchema: { type: 'object', properties: {} } }),
    ...(isDeleted('outputSchema') && { outputSchema: undefined }),
  };
}

/** The one that the tool's entry names. For a source: the only one, or of several the one with the tool's name. */
export function definitionFor(tool: Tool, definitions: Definition[]): Definition | undefined {
  const entry = fileEntryOf(tool);
  if (entry) {
    // As in a run: first what its own file made, and then what has that very name.
    const rank = (each: Definition): number =>
      2 * Number(isMadeIn(each, entry.path)) + Number(each.name === entry.name);
    return definitions
      .filter(({ name, aliases }) => name === entry.name || aliases?.includes(entry.name))
      .sort((a, b) => rank(a) - rank(b))
      .at(-1);
  }
  return definitions.length === 1 ? definitions[0] : definitions.find(({ name }) => name === tool.name);
}

function isMadeIn({ places = [] }: Definition, path: string): boolean {
  return places.some(({ file }) => file === path);
}
