// Tells CORS, a log-in and a wrong URL apart.
import { asObject, asText } from '../../schema/json.ts';
import { parseJsonText } from '../../schema/json-text.ts';
import { LOOPBACK, mixedContentProblem } from '../network/loopback.ts';
import { fetchFromPage } from './fetch.ts';
import { ServerError } from './server-error.ts';

const PROBE_MS = 5000;
const QUOTED_LENGTH = 300;
const CHECK_THE_PATH = "Check the URL: a server's path is often /mcp.";

/** A browser gives one error for every cause. Requests that need no preflight show more. */
export async function whyNoResponse(url: URL): Promise<ServerError> {
  const { host, hostname } = url;
  const blocked = mixedContentProblem(url);
  if (blocked) return new ServerError('unreachable', blocked);

  const readable = await probe(url, 'cors');
  if (readable?.status === 404)
    return new ServerError('wrong-url', `${host} has nothing at this URL. ${CHECK_THE_PATH}`);
  if (readable?.status === 401 || readable?.status === 403)
    return new ServerError(
      'cors',
      `${host} wants a log-in, and refuses the browser's CORS preflight, which never has one. It must answer OPTIONS without a log-in.`,
    );
  if (readable && readable.type !== 'opaqueredirect')
    return new ServerError(
      'cors',
      `${host} allows cross-origin requests (CORS), but not the method or the headers that this needs.`,
    );
  if (readable ?? (await probe(url, 'no-cors')))
    return new ServerError(
      'cors',
      `${host} is there, but does not allow cross-origin requests (CORS) to this URL, so a web page may not read its responses.`,
    );
  const advice = LOOPBACK.includes(hostname)
    ? 'Check that the server is running, and that the browser lets this page reach your computer.'
    : 'Check the host in the URL, and your connection.';
  return new ServerError('unreachable', `${host} could not be reached. ${advice}`);
}

async function probe(url: URL, mode: RequestMode): Promise<Response | undefined> {
  // Without its query, which may hold a key.
  const bare = url.origin + url.pathname;
  const init = { mode, signal: AbortSignal.timeout(PROBE_MS) };
  try {
    const response = await fetchFromPage(bare, init);
    await response.body?.cancel();
    return response;
  } catch {
    return undefined;
  }
}

interface Refusal {
  status: number;
  body: string;
  /** The request was part of a session. */
  hadSession: boolean;
  /** The server answered `initialize`, and the page was shown no session id. */
  mayHideSession: boolean;
}

export function whyRefused({ host, pathname }: URL, refusal: Refusal): ServerError {
  const { status, body, hadSession, mayHideSession } = refusal;
  const said = messageIn(body);
  const answer = `${host} answered with status ${status}${said && ` (${said})`}.`;
  if (status < 400)
    return new ServerError(
      'redirect',
      `${host} answered with a redirect, which was not followed. Use the final URL.`,
    );
  if (status === 401) return wantsSignIn(host, body);
  if (status === 403) return new ServerError(/origin/i.test(said) ? 'cors' : 'sign-in', answer);
  // Any other reason is the tool's own, and the call must not be made again.
  const isOfSession = (status === 400 || status === 404) && /^$|session|initiali/i.test(said);
  if (hadSession && isOfSession) return new ServerError('session-ended', answer);
  if (mayHideSession && isOfSession)
    return new ServerError(
      'cors',
      `${host} wants a session id that the page may not read (CORS). It must list Mcp-Session-Id in Access-Control-Expose-Headers.`,
    );
  if (/\/sse\/?$/.test(pathname) && status < 500)
    return new ServerError(
      'wrong-url',
      `${answer} This looks like the old HTTP+SSE transport. Use the server's Streamable HTTP URL, which often ends in /mcp.`,
    );
  if ([404, 405, 501].includes(status)) return new ServerError('wrong-url', `${answer} ${CHECK_THE_PATH}`);
  return new ServerError('other', answer);
}

export function wantsSignIn(host: string, body: string): ServerError {
  const said = messageIn(body);
  return new ServerError(
    'sign-in',
    `${host} wants you to sign in, or to send a valid API key${said && ` (${said})`}.`,
  );
}

export function notMcp(host: string): ServerError {
  return new ServerError('wrong-url', `${host} answered, but not as an MCP server does. ${CHECK_THE_PATH}`);
}

/** A JSON-RPC error's message, or the start of a text. A web page says nothing of use. */
function messageIn(body: string): string {
  const parsed = parseJsonText(body, { maxDepth: 20, lenient: false });
  const { error, message, error_description: reason } = asObject(parsed.ok ? parsed.value.value : undefined);
  const text = asText(asObject(error).message) || asText(reason) || asText(message) || asText(error) || body;
  return text.trimStart().startsWith('<') ? '' : text.trim().slice(0, QUOTED_LENGTH);
}
