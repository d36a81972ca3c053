// The types that a tool gives its code.
import { inputVariables } from '../source/variables.ts';
import { metadataNames } from '../tool/inputs.ts';
import { storesNamed } from '../tool/stores.ts';
import type { CodeLanguage } from '../tool/types.ts';
import { ANY, ShapeReader, type Field, type ObjectShape, type Shape } from './shapes.ts';
import type { Code } from './types.ts';

export interface ToolTypes {
  input: ObjectShape;
  /** `name` and `$name`. */
  variables: Map<string, Field>;
  env: Field[];
  /** A store with no schema has no shape. */
  stores: Map<string, ObjectShape | undefined>;
  result: Shape;
  /** Every object that the inputs, the stores and the result hold. */
  objects: ObjectShape[];
}

export const DESCRIPTIONS = {
  input: 'All the inputs that were given, as one object.',
  env: 'The variables and secrets that this tool may read.',
  context: 'Private to tools, and never sent to a model. Writes last for the conversation.',
  memory: 'Stores that last from one run to the next.',
  get_content: "Gives the store's record, if it has one. Projections keep or drop some of its fields.",
  set_content: "Merges these top-level fields into the store's record.",
  delete_content: 'Empties the store.',
};

export function typesOf({ tool, project }: Code, language: CodeLanguage): ToolTypes {
  const reader = new ShapeReader();
  const input = reader.readObject(tool.inputSchema, 'Input');
  const metadata = metadataNames(tool);
  input.fields = [
    ...input.fields.filter(({ name }) => !metadata.includes(name)),
    ...metadata.map((name) =>
      field(name, ANY, `The conversation's metadata "${tool.metadataInputs?.[name] ?? ''}".`),
    ),
  ];
  const byName = new Map(input.fields.map((each) => [each.name, each]));
  const variables = [...inputVariables([...byName.keys()], language)];

  const env = new Map(project?.variables.map((name) => [name, field(name, { kind: 'string' }, '')]));
  for (const { name, description = '', default: value = '' } of tool.variables ?? [])
    env.set(name, field(name, typeof value === 'string' ? { kind: 'string' } : ANY, description));

  const others = ['sessionMeta', ...storesNamed(tool), ...(project?.stores ?? []).map(({ name }) => name)];
  const stores: ToolTypes['stores'] = new Map(others.map((name) => [name, undefined]));
  for (const { name, schema } of tool.stores ?? [])
    stores.set(name, schema && reader.readObject(schema, name));

  return {
    input,
    variables: new Map(variables.flatMap(([variable, name]) => withField(variable, byName.get(name)))),
    env: [...env.values()].filter(({ name }) => name !== ''),
    stores,
    result: reader.read(tool.outputSchema, tool.outputSchema ?? {}, 'Result'),
    objects: reader.objects,
  };
}

/** It has a value in every run. */
export function isAlwaysThere({ isRequired, hasDefault }: Field): boolean {
  return isRequired || hasDefault;
}

function field(name: string, shape: Shape, description: string): Field {
  return { name, shape, description, isRequired: true, hasDefault: false };
}

function withField(variable: string, found: Field | undefined): [string, Field][] {
  return found ? [[variable, found]] : [];
}
