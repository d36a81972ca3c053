import { MAX_TOOLS_IN_FILE } from '../tool/limits.ts';
import type { ReadResult } from './types.ts';

export const NO_TOOL =
  'This code holds no tool: it has no function at its top level, and returns nothing there.';

export function refusal(problem: string): ReadResult {
  return { tools: [], problems: [problem] };
}

export function tooManyTools(count: number): ReadResult {
  const [found, limit] = [count, MAX_TOOLS_IN_FILE].map((number) => number.toLocaleString('en-US'));
  return refusal(`The file holds ${found} tools; the limit is ${limit}.`);
}
