import type { SignIns } from '../../call/mcp/access.ts';
import { asObject, asText } from '../../schema/json.ts';
import { readSignIn } from '../../storage/sign-ins.ts';
import { whileRenewing } from '../locks.ts';

const refusals = new Map<string, Response>();

/** The latest response that asked for a sign-in to this server. */
export function refusalBy(url: string): Response | undefined {
  return refusals.get(url);
}

function tokenOf(url: string, kind: 'access_token' | 'refresh_token'): string | undefined {
  return asText(asObject(readSignIn(url).tokens)[kind]) || undefined;
}

/** The project's sign-ins. */
export const signIns: SignIns = {
  tokenFor: (url) => tokenOf(url, 'access_token'),
  noteRefusal: (url, response) => void refusals.set(url, response),

  renew: (url, refusedToken) =>
    whileRenewing(url, async () => {
      // Another call or tab may have renewed it meanwhile.
      const token = tokenOf(url, 'access_token');
      if (token !== refusedToken) return token !== undefined;
      if (!tokenOf(url, 'refresh_token')) return false;
      return (await import('./oauth.ts')).refresh(url, refusalBy(url));
    }),
};
