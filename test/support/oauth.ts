import { createHash } from 'node:crypto';
import { serveFetch } from './mcp-servers.ts';

/** Puts `server` behind an OAuth service with PKCE, whose refresh tokens work once. Its page signs in at once. */
export async function serveOAuthFor(server) {
  const grants = new Map();
  let issued = 0;

  function issue() {
    issued++;
    Object.assign(service, { accessToken: `access-${issued}-Zk82hQp1xW`, refreshToken: `refresh-${issued}` });
    return Response.json({
      token_type: 'Bearer',
      access_token: service.accessToken,
      refresh_token: service.refreshToken,
    });
  }

  const answers = {
    '/.well-known/oauth-authorization-server': () =>
      Response.json({
        issuer: service.origin,
        authorization_endpoint: `${service.origin}/authorize`,
        token_endpoint: `${service.origin}/token`,
        registration_endpoint: `${service.origin}/register`,
        response_types_supported: ['code'],
        code_challenge_methods_supported: ['S256'],
        ...service.metadata,
      }),
    '/register': async (request) => Response.json({ ...(await request.json()), client_id: 'registered' }),
    '/authorize': (request) => {
      const asked = new URL(request.url).searchParams;
      grants.set('a-code', asked.get('code_challenge'));
      service.asked = Object.fromEntries(asked);
      const answer = new URLSearchParams({
        ...(service.refusal ?? { code: 'a-code' }),
        state: asked.get('state'),
      });
      const headers = {
        location: `${asked.get('redirect_uri')}?${answer}`,
        'cross-origin-opener-policy': 'same-origin',
      };
      return new Response(null, { status: 302, headers });
    },
    '/token': async (request) => {
      const form = new URLSearchParams(await request.text());
      const challenge = createHash('sha256')
        .update(form.get('code_verifier') ?? '')
        .digest('base64url');
      const isValid = form.has('code')
        ? grants.get(form.get('code')) === challenge
        : form.get('refresh_token') === service.refreshToken;
      return isValid ? issue() : Response.json({ error: 'invalid_grant' }, { status: 400 });
    },
  };
  const service = await serveFetch(
    (request) => answers[new URL(request.url).pathname]?.(request) ?? new Response(null, { status: 404 }),
  );

  server.intercept = (request, { method, url, headers }) => {
    if (method === 'OPTIONS') return undefined;
    if (url === '/resource')
      return Response.json({ resource: server.url, authorization_servers: [service.origin] });
    if (service.accessToken && headers.authorization === `Bearer ${service.accessToken}`) return undefined;
    const challenge = `Bearer resource_metadata="${server.origin}/resource", scope="orders"`;
    return new Response(null, { status: 401, headers: { 'www-authenticate': challenge } });
  };
  return service;
}
