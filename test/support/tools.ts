/** `inputs` maps a name to a type or a schema. A name that ends in `?` is optional. */
export function objectOf(inputs = {}) {
  const entries = Object.entries(inputs);
  const property = ([name, type]) => [name.replace(/\?$/, ''), typeof type === 'string' ? { type } : type];
  return {
    type: 'object',
    properties: Object.fromEntries(entries.map(property)),
    required: Object.keys(inputs).filter((name) => !name.endsWith('?')),
  };
}

export function toolIn(language, source, inputs = {}, more = {}) {
  const limits = { timeoutMs: 60_000, ...more.limits };
  return {
    formatVersion: 1,
    name: 'subject',
    inputSchema: objectOf(inputs),
    language,
    source,
    ...more,
    limits,
  };
}

export const js = (...parts) => toolIn('javascript', ...parts);
export const py = (...parts) => toolIn('python', ...parts);
