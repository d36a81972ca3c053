import { RuleError } from '../job.ts';

const keep = <Definition>(definition: Definition): Definition => definition;

/** Stand-ins for the frameworks' own factories, which is all that is needed of them to define a tool. */
const MODULES = new Map<string, object>([
  ['@mastra/core/tools', { createTool: keep }],
  ['@openai/agents', { tool: keep }],
  ['ai', { tool: keep }],
]);

/** Zod is large, so only the engines that need it are given it. */
export function provideZod(zod: { z: object }): void {
  MODULES.set('zod', zod).set('zod/v4', zod).set('@kikoyu/core', { createTool: keep, z: zod.z });
}

export function requireModule(specifier: string): object {
  const exports = MODULES.get(specifier);
  if (exports) return exports;
  throw new RuleError(
    'unavailable',
    `The module "${specifier}" is not available. A tool can import ${[...new Set(['zod', '@kikoyu/core', ...MODULES.keys()])].join(', ')}.`,
  );
}
