import { change, limit } from '../../source/adapt/notes.ts';
import type { Note } from '../../source/adapt/types.ts';
import { parseJsonText } from '../../tool/json-text.ts';
import { asObject, asText, isObject } from '../../tool/json.ts';
import type { Json, JsonObject, Tool, Variable } from '../../tool/types.ts';

const PLACEHOLDER = /\{([\w$.-]+)\}/g;
const BUILT_IN = /^(CHAT_ID|USER_ID|OAUTH_\w+_TOKEN)$/;
/** Marks a placeholder that stands in JSON as a whole value. It is for private use, so no real text starts with it. */
const BARE = '\uE000';

/** Writes a TypingMind HTTP action as code that calls `fetch`. Gives the reason if it cannot. */
export function httpActionCode(
  action: JsonObject,
  inputs: string[],
  settings: Variable[],
): { fields: Partial<Tool>; notes: Note[] } | string {
  const url = asText(action.url).trim();
  if (!url) return 'Its HTTP action has no address.';
  const templates = new Templates(inputs, settings);
  const method = asText(action.method).toUpperCase() || 'GET';
  const options = [`method: ${JSON.stringify(method)}`];

  const headers =
    action.hasHeaders === false ? {} : templates.parse(asText(action.requestHeaders).trim() || '{}');
  if (!isObject(headers)) return 'The headers of its HTTP action are not a JSON object.';
  const body =
    action.hasBody === false || /^(GET|HEAD)$/.test(method) ? '' : asText(action.requestBody).trim();
  const json = body ? templates.parse(body) : undefined;
  const hasType = Object.keys(headers).some((name) => name.toLowerCase() === 'content-type');
  if (json !== undefined && !hasType) headers['Content-Type'] = 'application/json';
  if (Object.keys(headers).length > 0) options.push(`headers: ${templates.value(headers, '    ')}`);
  if (body)
    options.push(
      `body: ${json === undefined ? templates.text(body) : `JSON.stringify(${templates.value(json, '    ')})`}`,
    );

  const transform = action.hasResultTransform ? asObject(action.resultTransform) : undefined;
  const path = transform ? pathOf(transform) : '';
  const source = `async function main(pluginParams) {
  const response = await fetch(${templates.address(url)}, {
${options.map((option) => `    ${option},\n`).join('')}  });
  const text = await response.text();
  if (!response.ok) throw new Error(\`HTTP \${response.status}: \${text}\`);
  return parsed(text)${path ?? ''};
}

function parsed(text) {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}
`;
  const notes = [change('Wrote its HTTP action as code that calls fetch.')];
  if (path === undefined) {
    const written = JSON.stringify(transform?.expression ?? transform?.templateString ?? transform).slice(
      0,
      300,
    );
    notes.push(limit(`It returns the whole reply. Write its post-processing in the code: ${written}`));
  }
  return { fields: { source, variables: templates.variables }, notes };
}

/** A JMESPath that only picks one value, as JavaScript. */
function pathOf({ expression }: JsonObject): string | undefined {
  const steps = asText(expression)
    .trim()
    .split(/\.|(?=\[)/);
  if (!steps.every((step) => /^([a-z_]\w*|\[(0|[1-9]\d*)\])$/i.test(step))) return undefined;
  return steps.map((step) => `?.${step}`).join('');
}

/** Turns texts with `{name}` in them into expressions. The texts themselves never become code. */
class Templates {
  readonly variables: Variable[];
  readonly #inputs: string[];

  constructor(inputs: string[], settings: Variable[]) {
    this.#inputs = inputs;
    this.variables = [...settings];
  }

  /** JSON in which a placeholder may also stand for a whole value. */
  parse(template: string): Json | undefined {
    const quoted = template.replace(/"(?:[^"\\]|\\.)*"?|\{([\w$.-]+)\}/gs, (match, name?: string) =>
      name ? `"${BARE}${name}"` : match,
    );
    const parsed = parseJsonText(quoted, { maxDepth: 100, lenient: true });
    return parsed.ok ? parsed.value.value : undefined;
  }

  value(json: Json, indent: string): string {
    if (typeof json === 'string') return json.startsWith(BARE) ? this.#whole(json.slice(1)) : this.text(json);
    if (typeof json !== 'object' || json === null) return JSON.stringify(json);
    const inner = `${indent}  `;
    const lines = (items: string[]): string =>
      `\n${items.map((item) => `${inner}${item},\n`).join('')}${indent}`;
    if (Array.isArray(json)) return `[${lines(json.map((item) => this.value(item, inner)))}]`;
    const keyOf = (key: string): string => (key === '__proto__' ? '["__proto__"]' : JSON.stringify(key));
    return `{${lines(Object.entries(json).map(([key, item]) => `${keyOf(key)}: ${this.value(item, inner)}`))}}`;
  }

  /** A value in the query is encoded whole. One before it may be a host or a path. */
  address(template: string): string {
    const query = template.indexOf('?');
    return this.text(template, (value, at) =>
      query >= 0 && at > query ? `encodeURIComponent(${value})` : value,
    );
  }

  text(template: string, encode = (value: string, _at: number): string => value): string {
    const escaped = (text: string): string =>
      JSON.stringify(text)
        .slice(1, -1)
        .replace(/`|\$(?=\{|$)/g, '\\$&');
    let code = '';
    let from = 0;
    for (const { 0: match, 1: name = '', index } of template.matchAll(PLACEHOLDER)) {
      const reference = this.#reference(name);
      if (!reference) continue;
      code += `${escaped(template.slice(from, index))}\${${encode(`${reference} ?? ''`, index)}}`;
      from = index + match.length;
    }
    return from === 0 ? JSON.stringify(template) : `\`${code}${escaped(template.slice(from))}\``;
  }

  /** Settings are text, which stands in JSON for the number or other value that it spells. */
  #whole(name: string): string {
    const reference = this.#reference(name) ?? 'null';
    return reference.startsWith('env') ? `parsed(${reference})` : reference;
  }

  #reference(name: string): string | undefined {
    const isSetting = this.variables.some((variable) => variable.name === name);
    if (!isSetting && BUILT_IN.test(name)) this.variables.push({ name });
    const owner =
      isSetting || BUILT_IN.test(name) ? 'env' : this.#inputs.includes(name) ? 'pluginParams' : undefined;
    return (
      owner && (/^[a-z_$][\w$]*$/i.test(name) ? `${owner}.${name}` : `${owner}[${JSON.stringify(name)}]`)
    );
  }
}
