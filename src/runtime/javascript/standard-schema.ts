// The interface that Valibot, ArkType and other libraries share, and that the frameworks take beside Zod.
import type { Schema } from '../../schema/types.ts';
import { invalidArguments, MAX_ISSUES } from '../invalid-arguments.ts';
import { RuleError } from '../job.ts';
import { formatPath } from '../path.ts';

interface Issue {
  message: string;
  path?: (string | number | { key: string | number })[];
}

export interface StandardSchema {
  '~standard': {
    validate: (value: unknown) => Promise<{ value?: unknown; issues?: Issue[] }>;
    jsonSchema?: Partial<Record<'input' | 'output', (options: { target: string }) => Schema>>;
  };
}

export function asStandardSchema(value: unknown): StandardSchema | undefined {
  return '~standard' in Object(value) ? (value as StandardSchema) : undefined;
}

/** Not every library can give one. */
export function jsonSchemaOf(schema: StandardSchema, io: 'input' | 'output'): Schema | undefined {
  const { $schema: _dialect, ...converted } =
    schema['~standard'].jsonSchema?.[io]?.({ target: 'draft-2020-12' }) ?? {};
  return Object.keys(converted).length > 0 ? converted : undefined;
}

/** @throws RuleError */
export async function parseWithStandard(schema: StandardSchema, sent: object): Promise<unknown> {
  const { value, issues } = await schema['~standard'].validate(sent);
  if (!issues) return value;
  const lines = issues.slice(0, MAX_ISSUES).map(({ message, path = [] }) => {
    const steps = path.map((step) => (typeof step === 'object' ? step.key : step));
    return `${formatPath(steps) || 'arguments'}: ${message}`;
  });
  throw new RuleError('arguments', invalidArguments(lines));
}
