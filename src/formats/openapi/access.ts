import { change, limit } from '../../source/adapt/notes.ts';
import type { Note } from '../../source/adapt/types.ts';
import { asArray, asObject, asText, own } from '../../tool/json.ts';
import type { JsonObject, Variable } from '../../tool/types.ts';
import { call, Code, expression, joined, member, type Entry, type Value } from '../http/expressions.ts';
import { serviceOf, snakeCase, variableName } from '../http/names.ts';
import { resolved, type Operation } from './document.ts';

export type Place = 'query' | 'header' | 'cookie';

/** Where an operation is served, and with which credentials. */
export class Access {
  readonly base: string | Code;
  readonly hosts: string[] = [];
  readonly variables: Variable[] = [];
  readonly notes: Note[] = [];
  readonly credentials: Record<Place, Entry[]> = { query: [], header: [], cookie: [] };
  readonly #service: string;

  /** `address` is where the document was fetched, against which a server's own may be relative. @throws OperationError */
  constructor(root: JsonObject, { fields }: Operation, address: string | undefined) {
    const servers = asArray(fields.servers).map((server) => serverAddress(asObject(server)));
    const urls = (servers.length > 0 ? servers : ['/']).flatMap((server) => URL.parse(server, address) ?? []);
    const url = urls.find(({ protocol, host }) => /^https?:$/.test(protocol) && !/[{}]/.test(host));
    const [firstWord = ''] = snakeCase(asText(asObject(root.info).title)).split('_');
    this.#service = serviceOf(url?.host ?? '').replace(/^(localhost|example)$/, '') || firstWord;

    if (url) {
      this.base = url.origin + url.pathname.replace(/\/$/, '');
      this.hosts.push(url.host);
      if (servers.length > 1)
        this.notes.push(change(`Of its ${servers.length} servers it uses ${this.base}.`));
    } else {
      const name = variableName(this.#service, 'base_url');
      const path = servers[0]?.startsWith('/') ? servers[0].replace(/\/$/, '') : '';
      this.variables.push({
        name,
        description: `Where the API is, such as https://example.com${path}`,
        required: true,
      });
      this.notes.push(
        limit(`The document names no whole address. Set ${name}, and add its host to the tool.`),
      );
      this.base = member('env', name);
    }
    this.#addSecurity(root, asArray(fields.security ?? root.security).map(asObject));
  }

  secret(purpose: string, isRequired: boolean, description = ''): Code {
    const name = variableName(this.#service, purpose);
    this.variables.push({
      name,
      description: description.trim().slice(0, 300),
      secret: true,
      required: isRequired,
    });
    return member('env', name);
  }

  /** Documents often list a credential among the parameters too. */
  isCredential(place: Place | 'path', name: string): boolean {
    return (
      place !== 'path' && this.credentials[place].some(([each]) => each.toLowerCase() === name.toLowerCase())
    );
  }

  /** Each of `choices` is enough by itself, and an empty one means that the operation is open too. */
  #addSecurity(root: JsonObject, choices: JsonObject[]): void {
    const known = asObject(asObject(root.components).securitySchemes);
    const sets = choices.map((choice) => Object.keys(choice).map((name) => resolved(root, own(known, name))));
    const isRequired = sets.every((set) => set.length > 0);
    const offered = sets.filter((set) => set.length > 0);
    const usable = offered.filter((set) => set.every(isUsable));
    const chosen = usable.find((set) => set.every((scheme) => scheme.in !== 'cookie')) ?? usable[0];
    if (!chosen && offered.length > 0)
      this.notes.push(
        limit('It sends no credentials: the document’s way of signing in is not one that a tool has.'),
      );
    for (const scheme of chosen ?? []) this.#addScheme(scheme, isRequired);
  }

  #addScheme(scheme: JsonObject, isRequired: boolean): void {
    const secret = (purpose: string): Code => this.secret(purpose, isRequired, asText(scheme.description));
    const authorize = (first: Code, value: Value): void =>
      void this.credentials.header.push([
        'Authorization',
        isRequired ? value : new Code(`${first.text} && ${expression(value)}`),
      ]);

    if (scheme.type === 'apiKey') {
      this.credentials[scheme.in as Place].push([asText(scheme.name), secret(asText(scheme.name))]);
    } else if (/^basic$/i.test(asText(scheme.scheme))) {
      const user = secret('user');
      // Many services take a key as the user, and no password.
      authorize(user, call('basicAuth', user, new Code(`${this.secret('password', false).text} ?? ""`)));
    } else {
      const token = secret('token');
      authorize(token, joined(['Bearer ', token]));
      if (scheme.type !== 'http')
        this.notes.push(limit('Nobody signs in here. Set its token to an OAuth access token of your own.'));
    }
  }
}

function isUsable({ type, scheme, name, in: place }: JsonObject): boolean {
  if (type === 'apiKey') return asText(name) !== '' && ['query', 'header', 'cookie'].includes(asText(place));
  return type === 'http'
    ? /^(basic|bearer)$/i.test(asText(scheme))
    : type === 'oauth2' || type === 'openIdConnect';
}

function serverAddress({ url, variables }: JsonObject): string {
  return asText(url).replace(/\{([^{}]+)\}/g, (whole, name: string) => {
    const value = asObject(own(asObject(variables), name)).default;
    return typeof value === 'number' ? String(value) : typeof value === 'string' ? value : whole;
  });
}
