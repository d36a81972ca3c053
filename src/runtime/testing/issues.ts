import * as z from 'zod/mini';
import { isObject } from '../../schema/json.ts';
import type { JsonObject } from '../../schema/types.ts';
import { formatPath, type Path } from '../path.ts';

export const anyObject = z.custom<JsonObject>(isObject, { error: 'must be an object' });

/** Zod's findings about one part of a saved test, as sentences like "fixtures.http[0].url must be a URL." */
export function describeIssues(part: string, issues: { path: PropertyKey[]; message: string }[]): string {
  return issues.map(({ path, message }) => `${formatPath([part, ...(path as Path)])} ${message}.`).join(' ');
}

/** An object that refuses a field of another name, since a misspelt one would make a test that cannot fail. */
export function closedObject<Shape extends z.core.$ZodShape>(
  shape: Shape,
): z.ZodMiniType<z.infer<z.ZodMiniObject<Shape>>> {
  const fields = Object.keys(shape);
  const onlyKnownFields = z.superRefine((given: JsonObject, context) => {
    const unknown = Object.keys(given).filter((key) => !fields.includes(key) && !/^(x-|_meta$)/.test(key));
    for (const key of unknown)
      context.addIssue({
        code: 'custom',
        path: [key],
        message: `is not known. The fields are: ${fields.join(', ')}`,
      });
  });
  return z.pipe(
    // oxlint-disable-next-line typescript/no-unnecessary-type-assertion -- The compiler does need it.
    anyObject.check(onlyKnownFields) as z.ZodMiniType,
    z.object(shape) as z.ZodMiniType<z.infer<z.ZodMiniObject<Shape>>>,
  );
}
