// Signing in to an MCP server, and renewing that, through the official client.
import { auth, extractWWWAuthenticateParams, type FetchLike } from '@modelcontextprotocol/client';
import { fetchFromServer, limited } from '../../call/mcp/fetch.ts';
import { ServerError } from '../../call/mcp/server-error.ts';
import { OAuthProvider } from './oauth-provider.ts';
import { answerWith } from './sign-in-callback.ts';

/** For a service that registers no client by itself. */
export interface OwnClient {
  id: string;
  secret: string;
}

interface SignInSetup {
  /** The response that asked for it. */
  refusal: Response | undefined;
  /** Opened already, since a browser allows that only during the click. */
  popup: Window;
  client: OwnClient;
  signal: AbortSignal;
}

const RENEWAL_MS = 30_000;

export async function signIn(url: string, { refusal, popup, client, signal }: SignInSetup): Promise<void> {
  const provider = new OAuthProvider(url);
  if (client.id)
    provider.saveClientInformation({ client_id: client.id, client_secret: client.secret || undefined });
  const options = optionsFor(url, refusal, signal);
  const scopes = `${provider.tokens()?.scope ?? ''} ${options.scope ?? ''}`.split(' ').filter(Boolean);
  const scope = options.scope && [...new Set(scopes)].join(' ');
  await auth(provider, { ...options, scope, forceReauthorization: true }).catch(explain);

  const page = provider.authorizationUrl;
  // The window is still of this origin, where a javascript: URL would run.
  if (!page || !/^https?:$/.test(page.protocol))
    throw new Error("The server's sign-in page is not an http or https URL.");
  const answering = answerWith(provider.state(), signal);
  popup.location.replace(page);
  const answer = await answering;
  const authorizationCode = answer.get('code');
  if (!authorizationCode)
    throw new Error(
      `The sign-in was refused: ${answer.get('error_description') ?? answer.get('error') ?? 'it gave no code'}`,
    );
  await auth(provider, { ...options, scope, authorizationCode, iss: answer.get('iss') ?? undefined }).catch(
    explain,
  );
}

/** False if the person has to sign in again. */
export async function refresh(url: string, refusal: Response | undefined): Promise<boolean> {
  const options = optionsFor(url, refusal, AbortSignal.timeout(RENEWAL_MS));
  return (await auth(new OAuthProvider(url), options).catch(() => undefined)) === 'AUTHORIZED';
}

function optionsFor(
  url: string,
  refusal: Response | undefined,
  signal: AbortSignal,
): Parameters<typeof auth>[1] {
  const { resourceMetadataUrl, scope } = refusal ? extractWWWAuthenticateParams(refusal) : {};
  const { origin, pathname } = new URL(url);
  // The server names these URLs, and only its own origin was granted.
  const fetchFn: FetchLike = async (target, init) =>
    limited(
      await fetchFromServer(
        target,
        { ...init, signal },
        new URL(target).origin === origin ? 'granted' : 'public',
      ),
    );
  return { serverUrl: origin + pathname, resourceMetadataUrl, scope, fetchFn };
}

function explain(error: unknown): never {
  if (error instanceof TypeError)
    throw new ServerError(
      'cors',
      'The sign-in service could not be reached, or does not allow cross-origin requests (CORS).',
    );
  if (error instanceof Error && /regist/i.test(error.name + error.message))
    throw new Error(
      `The server does not let Toolwright register itself. Give the ID of a client that you registered, or send an API key in a header. It said: ${error.message.slice(0, 200)}`,
    );
  throw error;
}
