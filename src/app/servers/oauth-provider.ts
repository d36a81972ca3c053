import type {
  OAuthClientMetadata,
  OAuthClientProvider,
  OAuthDiscoveryState,
} from '@modelcontextprotocol/client';
import { readSignIn, writeSignIn } from '../../storage/sign-ins.ts';
import { newId } from '../../storage/records.ts';
import { redirectUrl } from './sign-in-callback.ts';

type Client = Awaited<ReturnType<OAuthClientProvider['clientInformation']>>;
type Tokens = Awaited<ReturnType<OAuthClientProvider['tokens']>>;

/** What the official client needs for one sign-in or one renewal. Only the client's id and the tokens outlast it. */
export class OAuthProvider implements OAuthClientProvider {
  readonly redirectUrl = redirectUrl();
  readonly clientMetadata: OAuthClientMetadata = {
    client_name: 'Toolwright',
    redirect_uris: [this.redirectUrl],
    grant_types: ['authorization_code', 'refresh_token'],
    response_types: ['code'],
    token_endpoint_auth_method: 'none',
  };
  /** Where the person is to sign in, once the client has asked for that. */
  authorizationUrl: URL | undefined;
  readonly #url: string;
  readonly #state = newId() + newId();
  #verifier = '';
  #discovered: OAuthDiscoveryState | undefined;

  constructor(url: string) {
    this.#url = url;
  }

  state(): string {
    return this.#state;
  }

  clientInformation(): Client {
    return readSignIn(this.#url).client as Client;
  }

  saveClientInformation(client: Client): void {
    this.#save({ client });
  }

  tokens(): Tokens {
    return readSignIn(this.#url).tokens as Tokens;
  }

  saveTokens(tokens: Tokens): void {
    this.#save({ tokens });
  }

  invalidateCredentials(what: string): void {
    if (what === 'all' || what === 'client') this.#save({ client: undefined });
    if (what === 'all' || what === 'tokens') this.#save({ tokens: undefined });
  }

  redirectToAuthorization(url: URL): void {
    this.authorizationUrl = url;
  }

  saveCodeVerifier(verifier: string): void {
    this.#verifier = verifier;
  }

  codeVerifier(): string {
    return this.#verifier;
  }

  saveDiscoveryState(state: OAuthDiscoveryState): void {
    this.#discovered = state;
  }

  discoveryState(): OAuthDiscoveryState | undefined {
    return this.#discovered;
  }

  #save(fields: { client?: Client; tokens?: Tokens }): void {
    writeSignIn(this.#url, { ...readSignIn(this.#url), ...fields });
  }
}
