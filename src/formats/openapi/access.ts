import { asArray, asObject, asText, own } from '../../schema/json.ts';
import type { JsonObject } from '../../schema/types.ts';
import { change, limit } from '../../source/survey/notes.ts';
import type { Note } from '../../source/survey/types.ts';
import type { Variable } from '../../tool/types.ts';
import { call, Code, expression, joined, member, type KeyValue, type Value } from '../http/expressions.ts';
import { ownerOf, snakeCase, variableName } from '../http/names.ts';
import { resolved, type Operation } from './document.ts';

export type CredentialPlace = 'query' | 'header' | 'cookie';

/** Where an operation is served, and with which credentials. */
export class Access {
  /** Without a slash at its end. */
  readonly base: string | Code;
  readonly hosts: string[] = [];
  readonly variables: Variable[] = [];
  readonly notes: Note[] = [];
  readonly credentials: Record<CredentialPlace, KeyValue[]> = { query: [], header: [], cookie: [] };
  readonly #owner: string;

  /** `address` is where the document was fetched, against which a server's own may be relative. @throws OperationError */
  constructor(root: JsonObject, { fields }: Operation, documentUrl: string | undefined) {
    const servers = asArray(fields.servers).map((server) => serverUrl(asObject(server)));
    const urls = (servers.length > 0 ? servers : ['/']).flatMap(
      (server) => URL.parse(server, documentUrl) ?? [],
    );
    const url = chosenServer(urls);
    this.#owner = url ? ownerOf(url.host) : ownerInTitle(asText(asObject(root.info).title));

    if (url) {
      this.base = url.origin + url.pathname.replace(/\/+$/, '');
      this.hosts.push(url.host);
      if (servers.length > 1)
        this.notes.push(change(`Of its ${servers.length} servers it uses ${this.base}.`));
    } else {
      const name = variableName(this.#owner, 'base_url');
      const path = servers[0]?.startsWith('/') ? servers[0].replace(/\/$/, '') : '';
      this.variables.push({
        name,
        description: `Where the API is, such as https://example.com${path}`,
        required: true,
      });
      this.notes.push(
        limit(`The document names no absolute URL. Set ${name}, and add its host to the tool.`),
      );
      this.base = call('baseUrl', member('env', name));
    }
    this.#addSecurity(root, asArray(fields.security ?? root.security).map(asObject));
  }

  secret(purpose: string, isRequired: boolean, description = ''): Code {
    const name = variableName(this.#owner, purpose);
    this.variables.push({
      name,
      description: description.trim().slice(0, 300),
      secret: true,
      required: isRequired,
    });
    return member('env', name);
  }

  get hasCredentials(): boolean {
    return Object.values(this.credentials).some((entries) => entries.length > 0);
  }

  /** Documents often list a credential among the parameters too. */
  isCredential(place: CredentialPlace | 'path', name: string): boolean {
    return (
      place !== 'path' && this.credentials[place].some(([each]) => each.toLowerCase() === name.toLowerCase())
    );
  }

  /** Each of `choices` is enough by itself, and an empty one means that the operation is open too. */
  #addSecurity(root: JsonObject, choices: JsonObject[]): void {
    const known = asObject(asObject(root.components).securitySchemes);
    const schemeOf = (name: string): JsonObject => resolved(root, own(known, name));
    const sets = choices.map(Object.keys);
    const isRequired = sets.every((set) => set.length > 0);
    const offered = sets.filter((set) => set.length > 0);
    const usable = offered.filter((set) => set.map(schemeOf).every(isUsable));
    const chosen = usable.find((set) => set.every((name) => schemeOf(name).in !== 'cookie')) ?? usable[0];
    if (!chosen && offered.length > 0)
      this.notes.push(
        limit('It sends no credentials: the document’s authentication scheme is not supported.'),
      );
    for (const name of chosen ?? []) {
      const scheme = schemeOf(name);
      // A user's token and an administrator's are two variables.
      const alike = Object.values(known)
        .map(asObject)
        .filter((other) => isUsable(other) && purposeOf(other) === purposeOf(scheme));
      this.#addScheme(scheme, isRequired, alike.length > 1 ? name : undefined);
    }
  }

  #addScheme(scheme: JsonObject, isRequired: boolean, ownName: string | undefined): void {
    const secret = (purpose: string): Code => this.secret(purpose, isRequired, asText(scheme.description));
    const authorize = (first: Code, value: Value): void =>
      void this.credentials.header.push([
        'Authorization',
        isRequired ? value : new Code(`${first.text} && ${expression(value)}`),
      ]);

    if (scheme.type === 'apiKey') {
      this.credentials[scheme.in as CredentialPlace].push([
        asText(scheme.name),
        secret(ownName ?? purposeOf(scheme)),
      ]);
    } else if (purposeOf(scheme) === 'user') {
      const user = secret(`${ownName ?? ''} user`);
      // Many services take a key as the user, and no password.
      const password = this.secret(`${ownName ?? ''} password`, false);
      authorize(user, call('basicAuth', user, new Code(`${password.text} ?? ""`)));
    } else {
      const token = secret(ownName ?? 'token');
      authorize(token, joined(['Bearer ', token]));
      if (scheme.type !== 'http')
        this.notes.push(
          limit('Toolwright does not run OAuth flows. Set its token to an OAuth access token of your own.'),
        );
    }
  }
}

/** The first with an absolute URL. If that is offered over HTTPS too, credentials need not travel in clear. */
function chosenServer(urls: URL[]): URL | undefined {
  const first = urls.find(({ protocol, href }) => /^https?:$/.test(protocol) && !/[{}]|%7B/.test(href));
  return urls.find(({ href }) => href === first?.href.replace(/^http:/, 'https:')) ?? first;
}

function ownerInTitle(title: string): string {
  const words = snakeCase(title).split('_');
  return words
    .filter((word) => !/^(the|api|rest|openapi|swagger)$/.test(word))
    .slice(0, 3)
    .join('_');
}

function purposeOf({ type, name, scheme }: JsonObject): string {
  if (type === 'apiKey') return snakeCase(asText(name)).replace(/^x_/, '');
  return /^basic$/i.test(asText(scheme)) ? 'user' : 'token';
}

function isUsable({ type, scheme, name, in: place }: JsonObject): boolean {
  if (type === 'apiKey') return asText(name) !== '' && ['query', 'header', 'cookie'].includes(asText(place));
  return type === 'http'
    ? /^(basic|bearer)$/i.test(asText(scheme))
    : type === 'oauth2' || type === 'openIdConnect';
}

function serverUrl({ url, variables }: JsonObject): string {
  return asText(url).replace(/\{([^{}]+)\}/g, (whole, name: string) => {
    const value = asObject(own(asObject(variables), name)).default;
    return typeof value === 'number' ? String(value) : typeof value === 'string' ? value : whole;
  });
}
