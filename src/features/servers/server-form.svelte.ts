import { variablesInReach } from '../../app/run/access.ts';
import type { SharedData } from '../../app/store/shared-data.svelte.ts';
import { urlProblem } from '../../call/mcp/address.ts';
import { readMcpConfig, withReferences, type NamedServer } from '../../formats/mcp-config.ts';
import type { JsonObject } from '../../schema/types.ts';
import { DEFAULT_NAMESPACE } from '../../storage/data-store.ts';
import type { StoredVariable } from '../../storage/types.ts';
import { looksSecret } from '../../tool/credentials.ts';
import { variablesOf } from '../../tool/server.ts';
import type { Server } from '../../tool/types.ts';
import { withSecretsNamed } from './credentials.ts';

/** What the person has typed or pasted to name a server. */
export class ServerForm {
  text = $state('');
  headers = $state.raw<{ name: string; value: string }[]>([]);
  /** Of the pasted config's servers. */
  chosenLabel = $state<string>();
  /** Picked from the command's, in place of any text. */
  stdioName = $state<string>();
  /** For the variables that have no value, by name. */
  values = $state<Record<string, string>>({});
  /** Those of the tools that reach the server already. */
  namespaces = $state.raw<string[]>();
  readonly #data: SharedData;

  constructor(data: SharedData, { url = '', name, headers = {} }: Server = {}) {
    this.#data = data;
    this.text = url;
    this.stdioName = name;
    this.headers = Object.entries(headers).map(([header, value]) => ({ name: header, value }));
  }

  readonly #config = $derived(this.text.trim() ? readMcpConfig(this.text) : undefined);
  readonly choices: NamedServer[] = $derived(this.#config?.ok ? this.#config.value : []);
  readonly chosen: NamedServer | undefined = $derived(
    this.choices.find(({ label }) => label === this.chosenLabel) ?? this.choices[0],
  );

  readonly #stored = $derived.by(() => {
    const reachable = variablesInReach({ namespaces: this.namespaces }, this.#data.variables);
    return new Map(Array.from(reachable, ([name, { value }]) => [name, value]));
  });

  readonly #named = $derived.by(() => {
    const server = this.stdioName === undefined ? this.chosen?.server : { name: this.stdioName };
    const typed = this.headers
      .filter(({ name }) => name.trim())
      .map(({ name, value }) => [name.trim().replace(/:$/, ''), withReferences(value.trim())] as const);
    const headers = { ...server?.headers, ...Object.fromEntries(typed) };
    return (
      server && withSecretsNamed(server.url === undefined ? server : { ...server, headers }, this.#stored)
    );
  });

  /** It holds no credential. */
  readonly server: Server | undefined = $derived(this.#named?.server);

  readonly problem: string | undefined = $derived.by(() => {
    if (this.#config?.ok === false) return this.#config.error;
    return this.server?.url === undefined ? undefined : urlProblem(this.server.url);
  });

  /** The server's variables, by where each gets its value. */
  readonly variables: Partial<Record<'pasted' | 'stored' | 'missing', string[]>> = $derived(
    Object.groupBy(variablesOf(this.server), (name) => {
      if (this.#named?.secrets.get(name)) return 'pasted';
      return this.#stored.has(name) ? 'stored' : 'missing';
    }),
  );

  get env(): JsonObject {
    const added = this.newVariables.map(({ name, value }) => [name, value] as const);
    return Object.fromEntries([...this.#stored, ...added]);
  }

  get newVariables(): StoredVariable[] {
    const { pasted = [], missing = [] } = this.variables;
    return [...pasted.filter((name) => !this.#stored.has(name)), ...missing].map((name) => {
      const credential = this.#named?.secrets.get(name);
      const value = credential || (this.values[name] ?? '').trim();
      const secret = credential !== undefined || looksSecret(name, value) || this.#isInCredentialHeader(name);
      return { namespace: DEFAULT_NAMESPACE, name, value, secret };
    });
  }

  #isInCredentialHeader(name: string): boolean {
    return Object.entries(this.server?.headers ?? {}).some(
      ([header, value]) => looksSecret(header) && value.includes(`\${${name}}`),
    );
  }
}
