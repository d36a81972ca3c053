import { RuleError } from '../job.ts';

const keep = <Definition>(definition: Definition): Definition => definition;

/** Stand-ins for the frameworks' own factories, which is all that is needed of them to define a tool. */
const MODULES = new Map<string, object>([
  ['@kikoyu/core', { createTool: keep }],
  ['@mastra/core/tools', { createTool: keep }],
  ['@openai/agents', { tool: keep }],
  ['ai', { tool: keep }],
]);

export function requireModule(specifier: string): object {
  const exports = MODULES.get(specifier);
  if (exports) return exports;
  throw new RuleError(
    'unavailable',
    `The module "${specifier}" is not available. A tool can import ${[...MODULES.keys()].join(', ')}.`,
  );
}
