import { parseTree } from 'jsonc-parser';
import { own } from '../schema/json.ts';
import { failure, type Json, type JsonObject, type Result } from '../schema/types.ts';
import type { Run, RunError, Tool } from '../tool/types.ts';
import { withMask } from './for-model.ts';
import { readMcpResult } from './mcp-result.ts';
import { routeOutput } from './outputs.ts';

export const MAX_BATCH_ITEMS = 1000;

/**
 * Cuts `{"items": [...]}` into the text of each item, so that each is read by the rules for one call and fails
 * alone. `text` must be valid JSON.
 */
export function splitBatch(text: string): Result<string[], RunError> {
  const refuse = (message: string): Result<string[], RunError> => failure({ kind: 'arguments', message });
  const items = parseTree(text)?.children?.findLast(({ children }) => children?.[0]?.value === 'items')
    ?.children?.[1];
  if (items?.type !== 'array')
    return refuse(
      'This tool takes a batch: send {"items": [...]}, with the arguments of one call in each item.',
    );
  const { children = [] } = items;
  if (children.length > MAX_BATCH_ITEMS)
    return refuse(`A batch holds at most ${MAX_BATCH_ITEMS} items, and this one has ${children.length}.`);
  return { ok: true, value: children.map(({ offset, length }) => text.slice(offset, offset + length)) };
}

type ItemRun = Pick<Run, 'output' | 'error' | 'artifacts'>;

/** The items' runs as one result. Each artifact becomes a list, with `null` for an item that has none. */
export function joinBatch(
  tool: Tool,
  runs: ItemRun[],
): { output: Json; forAgent: Json; artifacts: JsonObject } {
  const listOf = (shown: (output: Json) => Json): Json =>
    runs.map(({ output = null, error }): Json =>
      error ? { error: withMask(error).message } : { output: shown(output) },
    );
  const names = new Set(runs.flatMap(({ artifacts }) => Object.keys(artifacts)));
  const artifactsNamed = (name: string): Json => runs.map(({ artifacts }) => own(artifacts, name) ?? null);
  return {
    output: listOf((output) => output),
    forAgent: listOf((output) => unwrapped(routeOutput(tool, output).forAgent)),
    artifacts: Object.fromEntries([...names].map((name) => [name, artifactsNamed(name)])),
  };
}

/** A result in MCP's shape as its text, or as its blocks where it holds a file. */
function unwrapped(result: Json): Json {
  const content = readMcpResult(result)?.content;
  if (!content) return result;
  const texts = content.flatMap((block) => (block.type === 'text' ? block.text : []));
  return texts.length === content.length ? texts.join('\n') : content;
}
