// All text from a file passes through here on its way into code, so that it stays text.

/** JavaScript that an importer wrote itself. */
export class Code {
  readonly text: string;

  constructor(text: string) {
    this.text = text;
  }
}

/** JSON with code in places. */
export type Value = Code | string | number | boolean | null | Value[] | { [key: string]: Value };

export type KeyValue = [key: string, value: Value];

const IDENTIFIER = /^[a-z_$][\w$]*$/i;
const MAX_ON_ONE_LINE = 60;

function quoted(text: string): string {
  return JSON.stringify(text);
}

export function member(owner: 'env' | 'input', name: string): Code {
  return new Code(IDENTIFIER.test(name) ? `${owner}.${name}` : `${owner}[${quoted(name)}]`);
}

/** A field of an object that may be missing. */
export function fieldOf(object: Code, name: string): Code {
  return new Code(`${object.text}?.${IDENTIFIER.test(name) ? name : `[${quoted(name)}]`}`);
}

export function call(name: string, ...values: Value[]): Code {
  return new Code(`${name}(${values.map(expression).join(', ')})`);
}

/** Text and code joined: plain text if there is no code, the code if it stands alone, else a template. */
export function joined(parts: (string | Code)[]): string | Code {
  const filled = parts.filter((part) => part !== '');
  if (filled.every((part) => typeof part === 'string')) return filled.join('');
  if (filled.length === 1) return filled[0] ?? '';
  // A `$` at the end would make `${` with a `{` that starts the next part.
  const escaped = (text: string): string =>
    quoted(text)
      .slice(1, -1)
      .replace(/`|\$(?=\{|$)/g, '\\$&');
  const pieces = filled.map((part) => (part instanceof Code ? `\${${part.text}}` : escaped(part)));
  return new Code(`\`${pieces.join('')}\``);
}

export function expression(value: Value): string {
  if (value instanceof Code) return value.text;
  if (typeof value !== 'object' || value === null) return JSON.stringify(value);
  if (Array.isArray(value)) return listed('[', value.map(expression), ']');
  return objectCode(Object.entries(value)).text;
}

/** `spread` are objects whose fields come before the entries. */
export function objectCode(entries: KeyValue[], spread: Code[] = []): Code {
  const keyOf = (key: string): string =>
    key === '__proto__' ? '["__proto__"]' : IDENTIFIER.test(key) ? key : quoted(key);
  const fields = [
    ...spread.map(({ text }) => `...${text}`),
    ...entries.map(([key, value]) => `${keyOf(key)}: ${expression(value)}`),
  ];
  return new Code(fields.length > 0 ? listed('{ ', fields, ' }') : '{}');
}

/** Texts have their line breaks escaped, so every real one lies between two pieces of code. */
export function indented(code: string): string {
  return `  ${code.replaceAll('\n', '\n  ')}`;
}

function listed(open: string, items: string[], close: string): string {
  const line = items.join(', ');
  if (line.length <= MAX_ON_ONE_LINE && !line.includes('\n')) return open + line + close;
  return `${open.trim()}\n${items.map((item) => `${indented(item)},\n`).join('')}${close.trim()}`;
}
