import type { Field } from '../../source/parameters/reading.ts';
import { typeOfValue } from '../../source/parameters/schemas.ts';
import { isObject } from '../../tool/json.ts';
import { freeName } from '../../tool/name.ts';
import type { Json, Schema, Variable } from '../../tool/types.ts';
import { call, Code, joined, member, type Value } from '../http/expressions.ts';
import { isReservedName, namesCredential, variableName } from '../http/names.ts';
import { CLOSE, OPEN } from './shell.ts';

/** Keys that are known by their form, wherever they stand: JWTs, and those of much-used services. */
const KEY_FORMS = [
  /eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*/,
  /(?:[sr]k[-_]|xox[a-z]-|gh[pousr]_|github_pat_|glpat-|hf_|AIza|AKIA)(?=[\w-]{0,200}\d)[\w-]{16,}/,
].map(({ source }) => `(?<![\\w-])${source}`);
/** Addresses that are themselves the key: those of Telegram's bots, and of Slack's and Discord's webhooks. */
const KEYS_IN_PATHS =
  /(?<=\/bot)\d+:[\w-]{20,}|(?<=\/services\/T\w{8,12}\/B\w{8,12}\/)\w+|(?<=\/webhooks\/\d{15,22}\/)[\w-]+/;
/** `"password": "…"`, `password=…` or `<password>…`, in text that is not read field by field. */
const NAMED_VALUE =
  /(?<![\w-])([\w-]{1,60})("\s{0,9}:\s{0,9}"|=["']?|>)((?<=["'])(?:[^"\\\n]|\\.)+?(?=["'](?:[\s,}/>]|$))|[^"'<&;\s]+)/g;
const SPECIAL = new RegExp(`(${OPEN}\\w+${CLOSE}|${KEY_FORMS.join('|')}|${KEYS_IN_PATHS.source})`);
const ONLY_VARIABLE = new RegExp(`^${OPEN}(\\w+)${CLOSE}$`);
/** How manuals mark a value to be filled in: `{id}`, `{{id}}` or `<id>`. */
export const PLACEHOLDER = /\{\{?[A-Za-z][\w.-]*\}\}?|<[A-Za-z][\w .-]*>/;
const ONLY_PLACEHOLDER = new RegExp(`^(?:${PLACEHOLDER.source})$`);

type Encode = (value: Code) => Code;

/** The places in a request that are filled when it is made: inputs by a model, and variables by the person. */
export class Blanks {
  readonly fields: Field[] = [];
  readonly variables = new Map<string, Variable>();
  /** The variable of each credential whose value was taken out. */
  readonly credentials = new Map<string, string>();
  readonly #service: string;
  readonly #names = new Set<string>();

  constructor(service: string) {
    this.#service = service;
  }

  input(name: string, schema: Schema): Code {
    const free = freeName(
      name
        .replace(/\W+/g, '_')
        .replace(/^_(?=.)|(?<=.)_$/g, '')
        .slice(0, 64) || 'value',
      (taken) => this.#names.has(taken) || isReservedName(taken),
    );
    this.#names.add(free);
    this.fields.push({ name: free, schema, isRequired: !('default' in schema) });
    return member('input', free);
  }

  /** An input whose default is the command's own value, unless that holds a credential or a variable. */
  field(name: string, value: Json): Value {
    const seen = { hasCode: false };
    const fixed = this.#fixed(name, value, seen);
    if (seen.hasCode) return fixed;
    if (typeof value === 'string' && ONLY_PLACEHOLDER.test(value))
      return this.input(name, { type: 'string' });
    return this.input(name, { ...schemaLike(value), default: value });
  }

  /** A value that no model chooses. */
  fixed(name: string, value: Json): Value {
    return this.#fixed(name, value, { hasCode: false });
  }

  /** What a manual left to be filled in: a secret if its name says so, else an input. */
  placeholder(text: string): Code {
    const name = text.replace(/^\W+|\W+$/g, '');
    return namesCredential(name) ? this.secret(name, text) : this.input(name, { type: 'string' });
  }

  setting(purpose: string): Code {
    return this.#variable({ name: variableName(this.#service, purpose) });
  }

  secret(purpose: string, value: string): Code {
    const [, own] = ONLY_VARIABLE.exec(value) ?? [];
    if (own) return this.#variable({ name: own, secret: true });
    const name =
      this.credentials.get(value) ??
      freeName(variableName(this.#service, purpose), (taken) => this.variables.has(taken));
    this.credentials.set(value, name);
    return this.#variable({ name, secret: true });
  }

  /** Text in which shell variables and credentials are replaced. */
  parts(text: string, encode: Encode = (value) => value): (string | Code)[] {
    const marked = text.replace(NAMED_VALUE, (whole, name: string, between: string, value: string) =>
      isCredential(name, value) && !value.includes(OPEN)
        ? name + between + OPEN + this.secret(name, value).text.slice('env.'.length) + CLOSE
        : whole,
    );
    return marked.split(SPECIAL).map((part, index) => {
      if (index % 2 === 0) return part;
      const [, name] = ONLY_VARIABLE.exec(part) ?? [];
      return encode(name ? this.#variable({ name }) : this.secret('key', part));
    });
  }

  #fixed(name: string, value: Json, seen: { hasCode: boolean }): Value {
    if (Array.isArray(value)) return value.map((item) => this.#fixed(name, item, seen));
    if (isObject(value))
      return Object.fromEntries(
        Object.entries(value).map(([key, item]) => [key, this.#fixed(key, item, seen)]),
      );
    if (typeof value === 'number' && /pass|secret/i.test(name) && namesCredential(name)) {
      seen.hasCode = true;
      return call('Number', this.secret(name, String(value)));
    }
    if (typeof value !== 'string') return value;
    const result = isCredential(name, value) ? this.secret(name, value) : joined(this.parts(value));
    seen.hasCode ||= result instanceof Code;
    return result;
  }

  #variable(variable: Variable): Code {
    this.variables.set(variable.name, { ...this.variables.get(variable.name), ...variable, required: true });
    return member('env', variable.name);
  }
}

function isCredential(name: string, value: string): boolean {
  if (namesCredential(name)) return value !== '' && !/^(true|false|none|null)$/i.test(value);
  // A plain "key" may as well be data, so its value decides.
  const mayBeKey = /(^|[-_])(key|code|session)$/i.test(name) && !/idempotency/i.test(name);
  return mayBeKey && /^(?=.*\d)(?=.*[a-z])[\w+/=.-]{12,}$|api.?key|your.?key/i.test(value.slice(0, 500));
}

/** Only the outer shape, since one example does not show what else a server takes. */
function schemaLike(value: Json): Schema {
  if (value === null) return {};
  if (!Array.isArray(value)) return { type: typeof value === 'number' ? 'number' : typeOfValue(value) };
  const types = new Set(value.map((item) => (Array.isArray(item) ? undefined : schemaLike(item).type)));
  const [type] = types;
  return { type: 'array', items: types.size === 1 && type ? { type } : {} };
}
