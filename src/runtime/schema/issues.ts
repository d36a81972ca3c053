import type { ErrorObject } from 'ajv';
import { asObject } from '../../schema/json.ts';
import { keyOfStep } from '../../schema/references.ts';
import type { Json, Schema } from '../../schema/types.ts';
import { MAX_ISSUES, quote } from '../invalid-arguments.ts';
import { formatPath, type Path } from '../path.ts';
import type { CompiledSchema } from './compiled-schema.ts';
import { expectation, summarize } from './expectation.ts';

/** One line for each error: where it is, what was expected and what came. `name` stands for the whole value. */
export function findIssues(schema: CompiledSchema, value: Json, name: string): string[] {
  const errors = withoutBranchErrors(schema.errors(schema.root, value), schema);
  const report = new IssueWriter(schema, name);
  const lines = new Set(errors.slice(0, MAX_ISSUES).flatMap((error) => report.describe(error, value, [])));
  if (errors.length > MAX_ISSUES) lines.add(`and ${errors.length - MAX_ISSUES} more`);
  return [...lines];
}

function isUnion({ keyword }: ErrorObject): boolean {
  return keyword === 'anyOf' || keyword === 'oneOf';
}

/** Ajv lists the errors of all of a union's branches just before the union's own. Most of them mislead. */
function withoutBranchErrors(errors: ErrorObject[], schema: CompiledSchema): ErrorObject[] {
  const kept: ErrorObject[] = [];
  let branchErrorsLeft = 0;
  for (const error of errors.toReversed()) {
    if (branchErrorsLeft > 0) branchErrorsLeft--;
    else {
      if (isUnion(error)) branchErrorsLeft = countBranchErrors(error, schema);
      // These two only repeat the error next to them.
      if (error.keyword !== 'if' && error.propertyName === undefined) kept.push(error);
    }
  }
  return kept.reverse();
}

function countBranchErrors(union: ErrorObject, schema: CompiledSchema): number {
  // Ajv stops trying at the second branch of a oneOf that passes.
  const lastTried = (union.params.passingSchemas as number[] | null | undefined)?.[1];
  const tried = (union.schema as Json[]).slice(0, lastTried);
  return tried.reduce<number>((count, branch) => count + schema.errors(branch, union.data as Json).length, 0);
}

class IssueWriter {
  readonly #schema: CompiledSchema;
  readonly #name: string;

  constructor(schema: CompiledSchema, name: string) {
    this.#schema = schema;
    this.#name = name;
  }

  /** `error` came from checking `value`, which stands at `base`. */
  describe(error: ErrorObject, value: Json, base: Path): string[] {
    const path = [...base, ...pathTo(error.instancePath, value)];
    if (isUnion(error)) return this.#describeUnion(error, path);

    const params = error.params as Record<string, string | undefined>;
    const declared = new Map(Object.entries(asObject(error.parentSchema?.properties as Json)));
    if (params.missingProperty !== undefined) {
      const wanted = summarize(declared.get(params.missingProperty), this.#schema);
      const reason = params.property === undefined ? '' : ` with ${params.property}`;
      return [
        this.#line([...path, params.missingProperty], `required${reason} but missing, expected ${wanted}`),
      ];
    }
    const stray = params.additionalProperty ?? params.unevaluatedProperty ?? params.propertyName;
    if (stray !== undefined) {
      const known = declared.size > 0 ? `, expected only ${[...declared.keys()].join(', ')}` : '';
      return [this.#line([...path, stray], `this name is not allowed${known}`)];
    }
    return [this.#line(path, `expected ${expectation(error)}, got ${quote(error.data)}`)];
  }

  #describeUnion(union: ErrorObject, path: Path): string[] {
    const value = union.data as Json;
    if (union.params.passingSchemas) {
      return [
        this.#line(path, `expected exactly one of the allowed forms, but ${quote(value)} fits several`),
      ];
    }
    const sameType = (union.schema as Json[])
      .map((branch) => withoutBranchErrors(this.#schema.errors(branch, value), this.#schema))
      .filter((errors) => !errors.some((error) => error.instancePath === '' && isMismatch(error)));
    const sameTag = sameType.filter((errors) => !errors.some(isWrongTag));
    const options = (sameTag.length > 0 ? sameTag : sameType).map((errors) =>
      errors.slice(0, MAX_ISSUES).flatMap((error) => this.describe(error, value, path)),
    );

    if (options.length > 1) {
      const alternatives = options.map((lines) => `(${lines.join('; ')})`).join(' or ');
      return [this.#line(path, `fits none of the allowed forms; correct ${alternatives}`)];
    }
    const wanted = summarize({ anyOf: union.schema as Schema[] }, this.#schema);
    return options[0] ?? [this.#line(path, `expected ${wanted}, got ${quote(value)}`)];
  }

  #line(path: Path, text: string): string {
    return `${path.length > 0 ? formatPath(path) : this.#name}: ${text}`;
  }
}

function isMismatch({ keyword }: ErrorObject): boolean {
  return ['type', 'const', 'enum', 'false schema'].includes(keyword);
}

/** A property with one allowed value, such as `kind: "card"`, says which branch was meant. */
function isWrongTag({ keyword, schema, instancePath }: ErrorObject): boolean {
  const hasOneValue = keyword === 'const' || (keyword === 'enum' && (schema as Json[]).length === 1);
  return hasOneValue && instancePath.lastIndexOf('/') === 0;
}

/** Only the value can tell whether the `0` in a JSON pointer is an index or a key. */
function pathTo(pointer: string, value: Json): Path {
  let current: Json | undefined = value;
  return pointer
    .split('/')
    .slice(1)
    .map((escaped) => {
      const key = keyOfStep(escaped);
      const step = Array.isArray(current) ? Number(key) : key;
      current = (current as Record<string | number, Json>)[step];
      return step;
    });
}
