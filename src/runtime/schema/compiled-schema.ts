import { Ajv, type ErrorObject, type Options, type ValidateFunction } from 'ajv';
import { Ajv2020 } from 'ajv/dist/2020.js';
import addFormats from 'ajv-formats';
import { isObject } from '../../schema/json.ts';
import type { Json, Schema } from '../../schema/types.ts';
import { deferReferences } from './deferred-references.ts';
import { decimalMultipleOf, int64Range, lenientRegExp, withExtrasSpelledOut } from './dialect-extras.ts';

export class InvalidSchemaError extends Error {
  override readonly name = 'InvalidSchemaError';
}

const ROOT = 'schema';

const OPTIONS: Options = {
  strict: false,
  logger: false,
  allErrors: true,
  verbose: true,
  // Otherwise `constructor` and `toString` count as present in every object.
  ownProperties: true,
  code: { regExp: Object.assign(lenientRegExp, { code: 'regExp' }) },
};

/** Compiling a meta-schema is slow, so each dialect has one checker that all schemas share. */
const DRAFT_2020 = { Validator: Ajv2020, checker: new Ajv2020(OPTIONS) };
const DRAFT_07 = { Validator: Ajv, checker: new Ajv(OPTIONS) };

/** A schema whose every part can be tried against a value by itself. */
export class CompiledSchema {
  readonly root: Schema;
  readonly #ajv: Ajv | Ajv2020;
  readonly #compileReferences: () => void;
  readonly #pointers = new Map<object, string>();

  /** @throws InvalidSchemaError */
  constructor(schema: Schema) {
    // `$async` would make Ajv answer with a promise, which passes for "valid".
    const { $schema: dialect, $async: _async, ...root } = withExtrasSpelledOut(schema);
    const { Validator } = dialectOf(root, dialect);
    this.root = root;
    this.#ajv = new Validator({ ...OPTIONS, meta: false, validateSchema: false });
    this.#ajv
      .removeKeyword('id')
      .removeKeyword('multipleOf')
      .addKeyword(decimalMultipleOf)
      .addKeyword(int64Range);
    addFormats(this.#ajv).addFormat('int64', true);
    this.#compileReferences = deferReferences(this.#ajv, ROOT);
    this.#index(root, '#');
    try {
      this.#ajv.addSchema(root, ROOT);
      this.#validator(root);
    } catch (error) {
      throw new InvalidSchemaError((error as Error).message.replace(/ from id .*/, ''));
    }
  }

  errors(part: Json, value: Json): ErrorObject[] {
    if (!isObject(part)) return part === false ? [{ ...NOTHING_FITS, data: value }] : [];
    const validate = this.#validator(part);
    return validate(value) ? [] : (validate.errors ?? []);
  }

  accepts(part: Json, value: Json): boolean {
    return this.errors(part, value).length === 0;
  }

  /** What the part's `$ref` points to. */
  target({ $ref }: Schema): Schema | undefined {
    if (typeof $ref !== 'string') return undefined;
    if ($ref === '#') return this.root;
    const found = this.#ajv.getSchema($ref.startsWith('#') ? ROOT + $ref : $ref)?.schema;
    return isObject(found) && this.#pointers.has(found) ? found : undefined;
  }

  #validator(part: Schema): ValidateFunction {
    const validate = this.#ajv.getSchema(part === this.root ? ROOT : ROOT + (this.#pointers.get(part) ?? ''));
    if (!validate) throw new InvalidSchemaError('a part of it cannot be resolved');
    this.#compileReferences();
    return validate;
  }

  #index(node: Json, pointer: string): void {
    if (typeof node !== 'object' || node === null) return;
    this.#pointers.set(node, pointer);
    for (const [key, child] of Object.entries(node)) {
      const step = key.toWellFormed().replaceAll('~', '~0').replaceAll('/', '~1');
      this.#index(child, `${pointer}/${encodeURIComponent(step)}`);
    }
  }
}

const NOTHING_FITS: ErrorObject = { keyword: 'false schema', instancePath: '', schemaPath: '#', params: {} };

/** Many draft-07 schemas do not say that they are, so one that says nothing may be either. */
function dialectOf(schema: Schema, declared: Json | undefined): typeof DRAFT_2020 | typeof DRAFT_07 {
  const isOlder = typeof declared === 'string' && declared.includes('/draft-0');
  const dialects = isOlder ? [DRAFT_07] : [DRAFT_2020, DRAFT_07];
  const fitting = dialects.find(({ checker }) => checker.validateSchema(schema) === true);
  if (fitting) return fitting;

  const [firstError] = (dialects.at(-1) ?? DRAFT_07).checker.errors ?? [];
  const allowed = (firstError?.params.allowedValues as string[] | undefined)?.join(', ');
  const requirement = allowed ? `must be one of ${allowed}` : (firstError?.message ?? 'is not valid');
  throw new InvalidSchemaError(`${firstError?.instancePath.slice(1) ?? 'it'} ${requirement}`);
}
