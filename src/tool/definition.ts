import type { Definition } from './program.ts';
import type { Tool } from './types.ts';

/** The fields of a tool that follow its code, where that defines a tool object. */
export function fieldsFrom({ name, description, inputSchema, outputSchema }: Definition): Partial<Tool> {
  const fields = {
    name,
    description,
    // A union of objects has no type of its own.
    inputSchema: inputSchema && { type: 'object', ...inputSchema },
    outputSchema,
  };
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined));
}

/** The only definition, or of several the one with the tool's name. */
export function definitionFor(tool: Tool, definitions: Definition[]): Definition | undefined {
  return definitions.length === 1 ? definitions[0] : definitions.find(({ name }) => name === tool.name);
}
