import { checkTool } from '../tool/check.ts';
import { fieldsFrom } from '../tool/definition.ts';
import type { Tool } from '../tool/types.ts';
import type { Format, ReadResult } from './types.ts';

/** JavaScript or TypeScript that defines tools with `createTool({...})` or `tool({...})`. */
export const toolObjects: Format = {
  async readSource({ name, text }, { readDefinitions }) {
    if (!/\b(createTool|tool)\s*[(<]/.test(text) || name.endsWith('.py')) return undefined;
    const language = /\.[cm]?js$/.test(name) ? 'javascript' : 'typescript';
    const fallbackName = /^[\w-]+/.exec(name)?.[0] ?? 'imported_tool';
    const base = checkTool({
      formatVersion: 1,
      name: fallbackName.slice(0, 128),
      inputSchema: { type: 'object' },
      language,
      source: text,
    });
    if (!base.ok) return { tools: [], problems: base.error.map(({ message }) => message) };

    const definitions = await readDefinitions(base.value);
    if (!definitions.ok) {
      const { line, message } = definitions.error;
      return { tools: [], problems: [line ? `Line ${line}: ${message}` : message] };
    }
    if (definitions.value.length === 0) return undefined;

    const result: ReadResult = { tools: [], problems: [] };
    for (const definition of definitions.value) {
      const tool: Tool = { ...base.value, ...fieldsFrom(definition) };
      const checked = checkTool(tool);
      if (checked.ok) result.tools.push(checked.value);
      else result.problems.push(...checked.error.map(({ message }) => `${tool.name}: ${message}`));
    }
    return result;
  },
};
