export const jsonSchema = (schema) => schema;
export const zodSchema = (schema) => schema;

export const withCallOptions = (definition) => ({
  ...definition,
  execute: (input, context) =>
    definition.execute(input, { toolCallId: 'call_1', messages: [], context, experimental_context: context }),
});

export const withRunContext = (definition) => ({
  ...definition,
  execute: (input, context) => definition.execute(input, { context }),
});

const asMap = (context) => ({
  get: (key) => context.get(key),
  has: (key) => Object.hasOwn(context, key),
  set: (key, value) => void (context[key] = value),
});

export const withRequestContext = (definition) => ({
  ...definition,
  execute: (input, context) => definition.execute(input, { requestContext: asMap(context) }),
});

export const withInputAsContext = (definition) => ({
  ...definition,
  execute: (input, context) => definition.execute({ context: input, runtimeContext: asMap(context) }, {}),
});

export function fromLangChain(first, second) {
  const { name, description, schema, func = first } = second ?? first;
  const takesText = !schema || schema.type === 'string';
  const textSchema = { type: 'object', properties: { input: { type: 'string' } }, required: ['input'] };
  function execute(input, context) {
    const value = takesText ? input.input : input;
    const config = { context, configurable: context, toolCall: { id: 'call_1' }, writer: console.log };
    return second ? func(value, config) : func(value, undefined, config);
  }
  const invoke = async (value) => execute(typeof value === 'string' ? { input: value } : value, {});
  return { name, description, inputSchema: takesText ? textSchema : schema, execute, invoke };
}

export class StructuredTool {
  description = '';
}
export const Tool = StructuredTool;

export function fromToolClass(instance) {
  const { name, description, schema } = instance;
  return fromLangChain({ name, description, schema, func: (...values) => instance._call(...values) });
}

export class UserError extends Error {}

export const fromFastMcp = (definition) => ({
  ...definition,
  execute: (input) =>
    definition.execute(input, { log: console, reportProgress: async (progress) => console.log(progress) }),
});
