import { text } from 'node:stream/consumers';
import { serveOnLoopback } from './api.ts';

const SESSION_ID = 'a1b2c3d4e5f6a7b8c9d0';

/** Node writes one byte for each character of a header, and servers write a location in UTF-8. */
const asBytes = (location) => Buffer.from(location).toString('latin1');

/**
 * /login sets two cookies and leads to /home, /once leads to itself for a client without its cookie, /to?status=&url=
 * leads anywhere, and /loop never ends. Any other path tells what it was sent.
 */
export function serveRedirectingApi() {
  return serveOnLoopback(async (request, response, cors) => {
    const { pathname, searchParams } = new URL(request.url, 'http://api');
    const { cookie = '', authorization = null } = request.headers;
    const body = await text(request);
    const leadTo = (location, cookies = [], status = 302) =>
      response.writeHead(status, { ...cors, location, 'set-cookie': cookies }).end('Moved');
    if (pathname === '/login') leadTo('/home', [`sid=${SESSION_ID}; Path=/; HttpOnly`, 'theme=dark; Path=/']);
    else if (pathname === '/once' && !cookie.includes('seen')) leadTo('/once', ['seen=1']);
    else if (pathname === '/to')
      leadTo(asBytes(searchParams.get('url')), [], Number(searchParams.get('status') ?? 302));
    else if (pathname === '/loop') leadTo('/loop');
    else {
      const cookies = cookie.match(/\w+(?==)/g)?.sort() ?? [];
      const seen = { method: request.method, url: request.url, body, cookies, authorization };
      response.writeHead(200, cors).end(JSON.stringify(seen));
    }
  });
}

/** Runs the tool in Try it, and then again from that run's recording alone. Gives both runs. */
export async function runAndReplay(app, tool, hosts) {
  await app.direct.load(tool);
  const finished = app.direct.run();
  for (const host of hosts) await app.button('Allow', app.dialog.filter({ hasText: host })).click();
  await finished;
  const { run, recording } = await app.direct.latestRun();
  return [run, await app.api('run', tool, {}, recording)];
}
