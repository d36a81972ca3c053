import { asObject, asText, isObject } from '../../../schema/json.ts';
import type { Json, JsonObject, Schema } from '../../../schema/types.ts';
import type { Tool } from '../../../tool/types.ts';
import { parseDocstring } from '../../parameters/python/docstring.ts';
import { defaultIn, isFieldCall } from '../../parameters/python/field-call.ts';
import { docstringOf, literalValue } from '../../parameters/python/literals.ts';
import { argumentsOf, itemsOf, lastName, type Node } from '../../parameters/python/tree.ts';
import { PythonTypes } from '../../parameters/python/types.ts';
import { objectOf } from '../../parameters/schemas.ts';
import type { PythonTool } from './find-tools.ts';

const SCHEMA_OPTIONS = [
  'args_schema',
  'inputSchema',
  'input_schema',
  'params_json_schema',
  'json_schema',
  'fn_schema',
];

type Values = Map<string, Node>;

/** What a tool's docstring and options say of it. The frameworks differ only in the names of the options. */
export function fieldsFromOptions(
  { name, definition, options, isListed }: PythonTool,
  values: Values,
  showsWholeDocstring: boolean,
): Partial<Tool> & { name: string } {
  const option = (...keys: string[]): Json | undefined =>
    constantOf(keys.map((key) => options.get(key)).find(Boolean), values);
  const isDocumented = definition && !isListed && option('use_docstring_info') !== false;
  const docstring = isDocumented ? docstringOf(definition) : '';
  const documented = showsWholeDocstring ? docstring : parseDocstring(docstring).introduction;
  const description = dedent(asText(option('description', 'description_override')) || documented);
  const annotations = annotationsIn(options);
  const seconds = option('timeout');
  const inputSchema =
    schemaIn(SCHEMA_OPTIONS.map((key) => options.get(key)).find(Boolean), values) ??
    smolagentsSchema(option('inputs'));
  return {
    name: asText(option('name', 'name_override')) || name,
    ...(description && { description }),
    ...(inputSchema && { inputSchema }),
    ...(Object.keys(annotations).length > 0 && { annotations }),
    ...(typeof seconds === 'number' && seconds > 0 && { limits: { timeoutMs: Math.ceil(seconds * 1000) } }),
  };
}

/** A literal, also behind a constant's name, an enum's member, `Field(...)`, `dedent(...)` or `.strip()`. */
function constantOf(node: Node | undefined, values: Values): Json | undefined {
  const value = node?.kind === 'VariableName' ? values.get(node.text) : node;
  if (isFieldCall(value)) return literalValue(defaultIn(value));
  if (value?.kind === 'MemberExpression') {
    const member = lastName(value) === 'value' ? value.children[0] : value;
    return new PythonTypes(values).constantOf(member);
  }
  if (value?.kind !== 'CallExpression' || !/^(dedent|cleandoc|strip)$/.test(lastName(value)))
    return literalValue(value);
  return literalValue(argumentsOf(value).positional[0] ?? value.children[0]?.children[0]);
}

/** A schema that is written out, or that of a model: `Model` or `Model.model_json_schema()`. */
function schemaIn(node: Node | undefined, values: Values): Schema | undefined {
  const written = constantOf(node, values) ?? partlyKnown(node, values);
  if (isObject(written)) return { type: 'object', ...written };
  const annotation = node?.kind === 'CallExpression' ? node.children[0]?.children[0] : node;
  const { schema } = new PythonTypes(values).fieldOf({ name: '', annotation });
  return schema.type === 'object' ? schema : undefined;
}

function smolagentsSchema(inputs: Json | undefined): Schema | undefined {
  if (!isObject(inputs)) return undefined;
  const fields = Object.entries(inputs).map(([name, given]) => {
    const { nullable, type, ...notes } = asObject(given);
    const isJson = type !== undefined && !['any', 'image', 'audio'].includes(asText(type));
    return { name, schema: { ...(isJson && { type }), ...notes }, isRequired: !nullable };
  });
  return objectOf(fields);
}

/** A written-out schema without those notes and lists in it that only running would give, such as an f-string. */
function partlyKnown(node: Node | undefined, values: Values): Json | undefined {
  if (node?.kind !== 'DictionaryExpression') return constantOf(node, values);
  const entries: [string, Json][] = [];
  for (const [keyNode, , valueNode] of itemsOf(node)) {
    const [key, value] = [literalValue(keyNode), partlyKnown(valueNode, values)];
    if (typeof key !== 'string') return undefined;
    if (value !== undefined) entries.push([key, value]);
    else if (!/^(description|default|examples|enum)$/.test(key)) return undefined;
  }
  return Object.fromEntries(entries);
}

function annotationsIn(options: Map<string, Node>): JsonObject {
  const node = options.get('annotations');
  const written = literalValue(node);
  const entries = isObject(written)
    ? Object.entries(written)
    : [...argumentsOf(node).keywords].map(([key, value]) => [key, literalValue(value)] as const);
  const camelCase = (key: string): string =>
    key.replace(/_(\w)/g, (_, letter: string) => letter.toUpperCase());
  return Object.fromEntries(
    [['title', literalValue(options.get('title'))] as const, ...entries].flatMap(([key, value]) =>
      value === undefined || value === null ? [] : [[camelCase(key), value]],
    ),
  );
}

/** As `inspect.cleandoc` does. */
function dedent(text: string): string {
  const [first = '', ...others] = text.split('\n');
  const indents = others.map((line) => line.search(/\S/)).filter((indent) => indent >= 0);
  const margin = indents.reduce((least, indent) => Math.min(least, indent), Infinity);
  return [first, ...others.map((line) => line.slice(margin).trimEnd())].join('\n').trim();
}
