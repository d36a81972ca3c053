import type { core } from 'zod/mini';
import { isObject } from '../schema/json.ts';
import { MB, isLargerThan } from '../schema/limits.ts';
import { failure, type Result } from '../schema/types.ts';
import { checkFiles } from './check-files.ts';
import { MAX_SOURCE_BYTES } from './limits.ts';
import { nameProblem } from './name.ts';
import { serverOf } from './server.ts';
import { toolShape } from './shape.ts';
import type { Tool } from './types.ts';

export interface FieldProblem {
  path: (string | number)[];
  message: string;
}

const TYPE_NAMES: Record<string, string> = {
  string: 'text',
  number: 'a number',
  boolean: 'true or false',
  array: 'a list',
  object: 'an object',
  record: 'an object',
};

/** Checks a value from outside against the tool format, and joins its source, and each of its files, into one string. */
export function checkTool(value: unknown): Result<Tool, FieldProblem[]> {
  if (!isObject(value)) return refuse([], `A tool must be an object, not ${preview(value)}.`);
  const newer = newerVersionProblem(value.formatVersion);
  if (newer) return refuse(['formatVersion'], newer);

  const checked = toolShape.safeParse(
    { ...value, files: undefined, server: serverOf(value) },
    { reportInput: true },
  );
  if (!checked.success) return failure(checked.error.issues.map(explain));

  // Zod's copy would reorder the keys of a schema, so the checked original is kept.
  const tool = { ...value } as unknown as Tool;
  const { source } = checked.data;
  if (source !== undefined) {
    tool.source = (Array.isArray(source) ? source.join('\n') : source).replace(/\r+\n/g, '\n');
    const tooLong = sourceProblem(tool.source);
    if (tooLong) return refuse(['source'], tooLong);
  }
  if (value.files !== undefined) {
    const files = checkFiles(value.files);
    if (!files.ok) return refuse(['files'], files.error);
    tool.files = files.value;
  }
  return { ok: true, value: tool };
}

export function sourceProblem(source: string): string | undefined {
  if (!isLargerThan(source, MAX_SOURCE_BYTES)) return undefined;
  return `The source is larger than the limit of ${MAX_SOURCE_BYTES / MB} MB.`;
}

export function newerVersionProblem(version: unknown, newest = 1): string | undefined {
  if (typeof version !== 'number' || version <= newest) return undefined;
  return `This is format version ${version}, from a newer Toolwright. This one reads ${newest > 1 ? 'up to ' : ''}version ${newest}: update it and try again.`;
}

function refuse(path: FieldProblem['path'], message: string): Result<never, FieldProblem[]> {
  return failure([{ path, message }]);
}

function explain(issue: core.$ZodIssue): FieldProblem {
  const path = issue.path.map((step) => (typeof step === 'number' ? step : String(step)));
  const field = `"${path.join('.')}"`;
  const { input } = issue;
  if (input === undefined) return { path, message: `${field} is missing.` };
  if (field === '"name"' && typeof input === 'string') {
    return { path, message: nameProblem(input) ?? issue.message };
  }
  return { path, message: `${field} ${requirement(issue)}, not ${preview(input)}.` };
}

function requirement(issue: core.$ZodIssue): string {
  if (issue.code === 'invalid_type') return `must be ${TYPE_NAMES[issue.expected] ?? issue.expected}`;
  if (issue.code === 'invalid_value') return `must be ${issue.values.map(preview).join(' or ')}`;
  return issue.message;
}

function preview(value: unknown): string {
  if (Array.isArray(value)) return 'a list';
  if (isObject(value)) return 'an object';
  return typeof value === 'string' ? JSON.stringify(value.slice(0, 60)) : String(value);
}
