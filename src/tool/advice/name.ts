import type { Tool } from '../types.ts';
import { providersRefusingToolName } from './providers.ts';
import { safeRename } from './rename.ts';
import type { Advice, OtherTool } from './types.ts';
import { listed, wordSet, wordsOfName } from './words.ts';

const SNAKE_CASE = /^[a-z][a-z\d]*(?:_[a-z\d]+)*$/;

/** A name that is made of these alone could be any tool's. */
const GENERIC_WORDS = wordSet(`
  my new the untitled custom tool function func fn main helper util utils utility handler script test demo
  foo bar temp tmp copy thing stuff it data info information input output result item value action
  do run execute call process handle check get set fetch list create update delete clear search query
`);

export function adviseOnName(tool: Tool, others: readonly OtherTool[]): Advice[] {
  return [genericName(tool.name), misspeltName(tool, others)].filter((advice) => advice !== undefined);
}

function genericName(name: string): Advice | undefined {
  const words = wordsOfName(name).map((word) => word.replace(/\d{1,4}$/, ''));
  if (!words.every((word) => word === '' || GENERIC_WORDS.has(word))) return undefined;
  if (describesAnAction(words)) return undefined;
  return {
    id: 'name-generic',
    about: 'name',
    message: `The name "${name}" could belong to any tool.`,
    why: 'A model picks a tool by its name first, so say what it does and to what.',
  };
}

/** In `run_test` or `create_function` the noun is what is worked on, not a placeholder. */
function describesAnAction([verb = '', noun = '']: string[]): boolean {
  return /^(?:run|execute|create|update|delete)$/.test(verb) && /^(?:test|script|query|function)$/.test(noun);
}

function misspeltName(tool: Tool, others: readonly OtherTool[]): Advice | undefined {
  const providers = providersRefusingToolName(tool.name);
  if (providers.length === 0 && SNAKE_CASE.test(tool.name)) return undefined;
  const advice = providers.length > 0 ? refusedName(providers) : notSnakeCase(tool.name);
  const fix = snakeCaseFix(tool, others);
  return fix ? { ...advice, fix } : advice;
}

function refusedName(providers: string[]): Advice {
  return {
    id: 'name-refused',
    about: 'name',
    message: `${listed(providers)} would refuse this name.`,
    why: 'Every provider takes up to 64 letters, digits and underscores that start with a letter.',
  };
}

function notSnakeCase(name: string): Advice {
  return {
    id: 'name-case',
    about: 'name',
    message: `The name "${name}" is not in snake_case.`,
    why: 'Lower-case words joined by underscores are the convention, and work with every provider.',
  };
}

function snakeCaseFix(tool: Tool, others: readonly OtherTool[]): Advice['fix'] {
  const name = wordsOfName(tool.name).join('_');
  if (!SNAKE_CASE.test(name) || providersRefusingToolName(name).length > 0) return undefined;
  if (others.some((other) => other.name === name)) return undefined;
  const change = safeRename(tool, name);
  return change && { label: `Rename to ${name}`, change };
}
