import { asObject, isObject, own, sameJson, withKey, without } from '../../schema/json.ts';
import { declaredInputs } from '../../schema/references.ts';
import type { Schema } from '../../schema/types.ts';
import { isStarterInput, STARTER_INPUT } from '../../tool/starters.ts';
import type { Tool } from '../../tool/types.ts';
import { ExpectedInputs } from './expected.ts';
import type { NamedSchema, Reading } from './reading.ts';
import { fieldsByName, fieldsOf, withFields } from './schemas.ts';

/** A tool's inputs by name: as they are written, as its code gives them now, and as it did when last read. */
export class InputComparison {
  readonly written: Map<string, NamedSchema>;
  /** Without those that the schema declares in a branch, or as `true` or `false`, which stay as they are. */
  readonly found: Map<string, NamedSchema>;
  readonly base: Map<string, NamedSchema>;
  readonly expected: ExpectedInputs;
  /** In the code, and not in the tool. */
  readonly added: NamedSchema[];
  /** In the tool, and named neither by the code nor by another part of the schema. */
  readonly unnamed: NamedSchema[];

  constructor(tool: Tool, reading: Reading) {
    const { inputSchema, metadataInputs = {} } = tool;
    const declared = declaredInputs(inputSchema);
    const isNew = ({ name }: NamedSchema): boolean => !declared.has(name);
    const isOwn = ({ name }: NamedSchema): boolean => isObject(own(asObject(inputSchema.properties), name));

    // Two rounds, because a new input can change how the calling rules fill the other parameters.
    const first = [...new ExpectedInputs(reading, tool).fields.values()];
    const grown = withFields(inputSchema, [...fieldsOf(inputSchema), ...first.filter(isNew)]);
    this.expected = new ExpectedInputs(reading, { ...tool, inputSchema: grown });
    const found = [...first, ...this.expected.fields.values()].filter((each) => isNew(each) || isOwn(each));

    this.found = new Map(found.map((field) => [field.name, field]));
    this.written = fieldsByName(inputSchema);
    this.base = fieldsByName(tool.parsed?.inputSchema ?? {});
    this.added = [...this.found.values()].filter(isNew);
    const isNamedBySchema = namedBy(inputSchema);
    this.unnamed = fieldsOf(inputSchema)
      .filter(isOwn)
      .filter(({ name }) => !this.found.has(name) && !Object.hasOwn(metadataInputs, name))
      .filter(({ name }) => !isNamedBySchema(name));
    this.#countStarterAsBase();
  }

  /** For an input that the code has stopped naming. If the code may still read it, it may have another default. */
  withoutStaleDefault(field: NamedSchema): NamedSchema {
    const base = this.base.get(field.name);
    const isStale = base && this.expected.mayReadAny && sameJson(base.schema.default, field.schema.default);
    return isStale ? { ...field, schema: without(field.schema, 'default') } : field;
  }

  /** Nobody wrote the input that a new tool starts with. Its type stays if the code states none. */
  #countStarterAsBase(): void {
    const { name, schema } = STARTER_INPUT;
    const written = this.written.get(name);
    if (!written || this.base.has(name) || !isStarterInput(written.schema)) return;
    const found = this.found.get(name)?.schema;
    const type = found && !found.type && !found.anyOf ? undefined : schema.type;
    this.base.set(name, { name, schema: withKey(schema, 'type', type), isRequired: true });
  }
}

function namedBy(root: Schema): (name: string) => boolean {
  const rules = JSON.stringify(without(root, 'type', 'properties', 'required'));
  const hasReferences = JSON.stringify(root).includes('"#/properties/');
  return (name) => hasReferences || rules.includes(JSON.stringify(name));
}
