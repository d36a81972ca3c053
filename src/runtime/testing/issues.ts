import * as z from 'zod/mini';
import type { JsonObject } from '../../tool/types.ts';
import { isObject } from '../json.ts';
import { formatPath, type Path } from '../path.ts';

export const anyObject = z.custom<JsonObject>(isObject, { error: 'must be an object' });

/** Zod's findings about one part of a saved test, as sentences like "fixtures.http[0].url must be an address." */
export function describeIssues(part: string, issues: { path: PropertyKey[]; message: string }[]): string {
  return issues.map(({ path, message }) => `${formatPath([part, ...(path as Path)])} ${message}.`).join(' ');
}
