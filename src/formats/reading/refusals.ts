import { MAX_TOOLS_IN_FILE } from '../../tool/limits.ts';
import type { ReadResult } from '../types.ts';

export const NO_TOOL =
  'This code holds no tool: it has no function at its top level, and returns nothing there.';
export const UNKNOWN_TEXT =
  'This is not JSON, JavaScript, TypeScript, Python, a curl command or YAML that defines tools.';
export const UNKNOWN_DATA =
  'This holds no tool in a known format. A tool needs at least "name" and "inputSchema".';
export const NAMES_SERVERS =
  'This config names MCP servers, and holds no tool. Paste it under New > Connect an MCP server.';

/** It is sound, but is some other kind of file. */
export function holdsNoTool({ problems: [first = ''] }: ReadResult): boolean {
  return [NO_TOOL, UNKNOWN_TEXT, UNKNOWN_DATA, NAMES_SERVERS].includes(first);
}

export function refusal(problem: string): ReadResult {
  return { tools: [], problems: [problem] };
}

export function tooManyTools(count: number): ReadResult {
  const [found, limit] = [count, MAX_TOOLS_IN_FILE].map((number) => number.toLocaleString('en-US'));
  return refusal(`The file holds ${found} tools; the limit is ${limit}.`);
}
