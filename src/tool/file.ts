import { formatJson, isObject } from '../schema/json.ts';
import { toolShape } from './shape.ts';
import type { Files, Tool } from './types.ts';

const FIELD_ORDER = Object.keys(toolShape.shape);

/** What stands beside `tools` in a file of several. */
export interface Beside {
  name?: string;
  files?: Files;
  /** By file name. */
  documents?: Record<string, string>;
}

/** The text of a tool file. The same tools always give the same text. */
export function toolFileText(tools: Tool[], beside?: Beside): string {
  const written = tools.map(asWritten);
  if (written.length === 1 && !beside) return `${formatJson(written[0])}\n`;
  const { name, files, documents } = beside ?? {};
  const whole = {
    formatVersion: 1,
    name,
    tools: written,
    files: unlessEmpty(files),
    documents: unlessEmpty(documents),
  };
  return `${formatJson(whole)}\n`;
}

/** In order of path, and as lines, so that a change to one line is a one-line diff. */
function asLines(files: Files | undefined): unknown {
  // A field that an earlier release only carried along may hold anything.
  if (!isObject(files)) return files;
  const entries = Object.entries(files)
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .map(([path, content]) => [path, typeof content === 'string' ? content.split('\n') : content]);
  return Object.fromEntries(entries);
}

function unlessEmpty(files: Files = {}): unknown {
  return Object.keys(files).length > 0 ? asLines(files) : undefined;
}

export function toolFileName([first, ...others]: Tool[]): string {
  return first && others.length === 0 ? `${first.name}.tool.json` : 'toolwright-tools.json';
}

function asWritten(tool: Tool): Record<string, unknown> {
  const { timeoutMs, memoryMb, ...otherLimits } = tool.limits ?? {};
  const fields: Record<string, unknown> = {
    ...tool,
    source: tool.source?.split('\n'),
    files: asLines(tool.files),
    // A secret has no default, so that no value of one can end up in a file.
    variables: tool.variables?.map((variable) =>
      variable.secret ? { ...variable, default: undefined } : variable,
    ),
    limits: tool.limits && { timeoutMs, memoryMb, ...otherLimits },
  };
  const unknown = Object.keys(fields).filter((key) => !FIELD_ORDER.includes(key));
  return Object.fromEntries([...FIELD_ORDER, ...unknown.sort()].map((key) => [key, fields[key]]));
}
