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
  const takesText = !schema || schema.type === 'string' || schema._def?.typeName === 'ZodString';
  const parse = (value) => (schema?.parseAsync ? schema.parseAsync(value) : value);
  const textSchema = { type: 'object', properties: { input: { type: 'string' } }, required: ['input'] };
  async function execute(input, context) {
    const value = takesText ? await parse(input.input) : input;
    const config = { context, configurable: context, toolCall: { id: 'call_1' }, writer: console.log };
    return second ? func(value, config) : func(value, undefined, config);
  }
  async function invoke(value) {
    const input = typeof value === 'string' ? { input: value } : value;
    return execute(takesText ? input : await parse(input), {});
  }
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

const MEDIA_SIGNATURES = {
  'image/jpeg': /^\xff\xd8/,
  'image/gif': /^GIF8/,
  'image/webp': /^RIFF.{4}WEBP/s,
  'audio/wav': /^RIFF.{4}WAVE/s,
  'audio/ogg': /^OggS/,
  'audio/flac': /^fLaC/,
};

async function mediaContent(type, usualType, { url, buffer }) {
  if (!url && !buffer) throw new Error('A tool has no files. Give a url or a buffer.');
  const response = url && (await fetch(url));
  if (response && !response.ok) throw new Error(`Failed to fetch ${url}: status ${response.status}`);
  const bytes = Buffer.from(response ? await response.arrayBuffer() : buffer);
  const start = bytes.toString('latin1', 0, 12);
  const mimeType = Object.keys(MEDIA_SIGNATURES).find((key) => MEDIA_SIGNATURES[key].test(start));
  return { type, mimeType: mimeType ?? usualType, data: bytes.toString('base64') };
}

export const imageContent = (source) => mediaContent('image', 'image/png', source);
export const audioContent = (source) => mediaContent('audio', 'audio/mpeg', source);

export const fromFastMcp = (definition) => ({
  ...definition,
  execute: (input) =>
    definition.execute(input, { log: console, reportProgress: async (progress) => console.log(progress) }),
});
