import { truncate } from '../schema/limits.ts';

/** Past this many, more lines only cost the model's attention. */
export const MAX_ISSUES = 200;

export function invalidArguments(issues: string[]): string {
  return ['Invalid arguments:', ...issues.map((issue) => `- ${issue}`)].join('\n');
}

/** A value as a message quotes it, cut short if it is long. */
export function quote(value: unknown): string {
  return truncate(JSON.stringify(value), 100);
}
