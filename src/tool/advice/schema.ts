import { declaredInputs } from '../../schema/references.ts';
import type { Schema } from '../../schema/types.ts';
import { providersRefusingInputName, REFUSED_AT_ROOT } from './providers.ts';
import type { Advice } from './types.ts';
import { listed } from './words.ts';

/** What providers refuse in an input schema. */
export function adviseOnSchema(root: Schema): Advice[] {
  return [
    ...untypedRoot(root),
    ...refusedKeywords(root),
    ...[...declaredInputs(root).keys()].flatMap(refusedInputName),
  ];
}

function untypedRoot(root: Schema): Advice[] {
  if (root.type === 'object') return [];
  const advice: Advice = {
    id: 'schema-type',
    about: 'inputs',
    message: 'Anthropic and MCP clients would refuse a schema whose root type is not "object".',
    why: 'A model always sends its arguments as one object.',
  };
  if (root.type !== undefined) return [advice];
  const change = { inputSchema: { type: 'object', ...root } };
  return [{ ...advice, fix: { label: 'Set the type to object', change } }];
}

function refusedKeywords(root: Schema): Advice[] {
  return Object.entries(REFUSED_AT_ROOT)
    .filter(([keyword]) => Object.hasOwn(root, keyword))
    .map(([keyword, providers]) => ({
      id: `schema-root:${keyword}`,
      about: 'inputs',
      message: `${listed(providers)} would refuse "${keyword}" at the root of the schema.`,
      why: 'The root has to be a plain object, so put the rule inside an input or in a description.',
    }));
}

function refusedInputName(name: string): Advice[] {
  const providers = providersRefusingInputName(name);
  if (providers.length === 0) return [];
  return [
    {
      id: `input-refused:${name}`,
      about: 'inputs',
      message: `${listed(providers)} may refuse the input name "${name}".`,
      why: 'Every provider takes up to 64 letters, digits and underscores that do not start with a digit.',
    },
  ];
}
