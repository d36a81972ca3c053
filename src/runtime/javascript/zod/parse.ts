import { invalidArguments, MAX_ISSUES, quote } from '../../invalid-arguments.ts';
import { RuleError } from '../../job.ts';
import { formatPath, type Path } from '../../path.ts';
import { takeDatesAsText } from './dates.ts';
import type { ZodSchema } from './schema.ts';

/** What the issues of both versions have in common. */
interface Issue {
  code: string;
  path: PropertyKey[];
  message: string;
  /** For each option of a union, in Zod 4, with paths from the union. */
  errors?: Issue[][];
  /** The same in Zod 3, with paths from the root. */
  unionErrors?: { issues: Issue[] }[];
  /** Of a record's key. */
  issues?: Issue[];
}

/**
 * Applies Zod's own checks, defaults and transforms. Messages quote only from `sent`, since a model is never shown
 * the metadata. @throws RuleError
 */
export async function parseWithZod(schema: ZodSchema, sent: object, metadata: object): Promise<unknown> {
  takeDatesAsText(schema);
  const parsed = await schema.safeParseAsync({ ...sent, ...metadata });
  if (parsed.success) return parsed.data;
  const issues = parsed.error.issues as Issue[];
  const lines = issues.slice(0, MAX_ISSUES).map((issue) => describe(issue, [], sent));
  if (issues.length > MAX_ISSUES) lines.push(`and ${issues.length - MAX_ISSUES} more`);
  throw new RuleError('arguments', invalidArguments(lines));
}

function describe(issue: Issue, base: Path, input: unknown): string {
  const path = [...base, ...issue.path.map((step) => (typeof step === 'number' ? step : String(step)))];
  const start = `${formatPath(path) || 'arguments'}: ${issue.message}`;

  // Zod's message for a union is only "Invalid input", from which a model can correct nothing.
  const describeAll = (issues: Issue[], from: Path): string =>
    `(${issues
      .slice(0, MAX_ISSUES)
      .map((inner) => describe(inner, from, input))
      .join('; ')})`;
  const options =
    issue.errors?.map((issues) => describeAll(issues, path)) ??
    issue.unionErrors?.map(({ issues }) => describeAll(issues, []));
  if (options?.length) return `${start}; correct ${options.join(' or ')}`;

  if (issue.code === 'invalid_key')
    return `${start} (${issue.issues?.map(({ message }) => message).join('; ')})`;
  const sent = path.reduce((value, step) => (Object(value) as Record<string | number, unknown>)[step], input);
  return sent === undefined ? start : `${start}, got ${quote(sent)}`;
}
