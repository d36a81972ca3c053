import { formatJson } from '../schema/json.ts';
import { toolShape } from './shape.ts';
import type { Tool } from './types.ts';

const FIELD_ORDER = Object.keys(toolShape.shape);

/** The text of a tool file. The same tools always give the same text. */
export function toolFileText(tools: Tool[]): string {
  const written = tools.map(asWritten);
  return `${formatJson(written.length === 1 ? written[0] : { formatVersion: 1, tools: written })}\n`;
}

export function toolFileName([first, ...others]: Tool[]): string {
  return first && others.length === 0 ? `${first.name}.tool.json` : 'toolwright-tools.json';
}

function asWritten(tool: Tool): Record<string, unknown> {
  const { timeoutMs, memoryMb, ...otherLimits } = tool.limits ?? {};
  const fields: Record<string, unknown> = {
    ...tool,
    source: tool.source?.split('\n'),
    // A secret has no default, so that no value of one can end up in a file.
    variables: tool.variables?.map((variable) =>
      variable.secret ? { ...variable, default: undefined } : variable,
    ),
    limits: tool.limits && { timeoutMs, memoryMb, ...otherLimits },
  };
  const unknown = Object.keys(fields).filter((key) => !FIELD_ORDER.includes(key));
  return Object.fromEntries([...FIELD_ORDER, ...unknown.sort()].map((key) => [key, fields[key]]));
}
