import { applyEdits, parseTree } from 'jsonc-parser';
import { withFlatRoot } from '../formats/providers/schema/flat-root.ts';
import { plainSchema, withoutInvalidKeywords } from '../formats/providers/schema/plain.ts';
import { withTargetsInDefs } from '../formats/providers/schema/references.ts';
import { asArray, asObject, asText } from '../schema/json.ts';
import { declaredInputs } from '../schema/references.ts';
import { mapSchema } from '../schema/subschemas.ts';
import type { Json, Schema } from '../schema/types.ts';
import { providersRefusingInputName } from '../tool/advice/providers.ts';
import { freeName } from '../tool/name.ts';
import { offered } from '../tool/offered.ts';
import type { Tool } from '../tool/types.ts';
import type { Provider } from './models/providers.ts';
import { substituteNames, wireNames } from './wire-names.ts';

/** A tool as one provider is sent it. Providers refuse a whole request for one tool that they cannot read. */
export interface WireTool {
  tool: Tool;
  name: string;
  description: string | undefined;
  inputSchema: Schema;
  /** By the name under which an input is sent, its own name, where the two differ. */
  ownInputNames: Map<string, string>;
}

export function wireTools(tools: Tool[], provider: Provider): WireTool[] {
  const names = wireNames(tools.map(({ name }) => name));
  const isRefused = (input: string): boolean =>
    providersRefusingInputName(input).includes(provider.nameRules ?? '');
  const unreported = (): void => undefined;
  return tools.map((tool) => {
    const { description, inputSchema } = offered(tool);
    const plain = plainSchema(withoutInvalidKeywords(inputSchema), unreported);
    const renamed = substituteNames([...declaredInputs(plain).keys()], isRefused, /\W/g);
    // Inputs are renamed in the root's own properties, so those of its branches have to move there.
    const repairRoot = provider.repairRoot ?? (renamed.size > 0 ? withFlatRoot : undefined);
    const source = renamed.size > 0 ? withRootUnreferenced(plain) : plain;
    const schema = repairRoot?.(source, unreported) ?? source;
    return {
      tool,
      name: names.get(tool.name) ?? tool.name,
      description,
      inputSchema: withInputsRenamed(schema, renamed),
      ownInputNames: new Map(Array.from(renamed, ([own, sent]) => [sent, own])),
    };
  });
}

/** Changes only the names, so that the tool gets each value as the model wrote it. */
export function withOwnInputNames(argumentsText: string, { ownInputNames }: WireTool): string {
  const root = ownInputNames.size > 0 ? parseTree(argumentsText) : undefined;
  if (root?.type !== 'object') return argumentsText;
  const keys = root.children?.flatMap(({ children }) => children?.[0] ?? []) ?? [];
  const edits = keys.flatMap(({ offset, length, value }) => {
    const own = ownInputNames.get(value as string);
    return own === undefined ? [] : { offset, length, content: JSON.stringify(own) };
  });
  return applyEdits(argumentsText, edits);
}

/** Names are changed back only at the top, so a value of the root's own shape further down must keep them. */
function withRootUnreferenced(root: Schema): Schema {
  const $defs = asObject(root.$defs);
  const name = freeName('root', (candidate) => candidate in $defs);
  const schema = mapSchema(root, (part) => (part.$ref === '#' ? { ...part, $ref: `#/$defs/${name}` } : part));
  return withTargetsInDefs({ ...schema, $defs: { ...asObject(schema.$defs), [name]: schema } });
}

function withInputsRenamed(schema: Schema, renamed: Map<string, string>): Schema {
  if (renamed.size === 0) return schema;
  const properties = Object.entries(asObject(schema.properties)).map(([name, part]): [string, Json] => {
    const sent = renamed.get(name);
    if (sent === undefined) return [name, part];
    // The tool's description and its errors use its own name.
    const description = `${asText(asObject(part).description)} (Also called ${name}.)`.trim();
    return [sent, { ...asObject(part), description }];
  });
  const required = asArray(schema.required).map((name) => renamed.get(asText(name)) ?? name);
  return { ...schema, properties: Object.fromEntries(properties), required };
}
