import { createServer } from 'node:http';
import { fileURLToPath } from 'node:url';
import sirv from 'sirv';

export const DIST = fileURLToPath(new URL('../../dist', import.meta.url));

/** Serves the built site on loopback as a plain static host would, under /<any>/site/ and nowhere else. */
export async function serveSite() {
  let files = sirv(DIST, { maxAge: 600 });
  const server = createServer((request, response) => {
    site.requests.push(request.url);
    if (site.intercept?.(request, response)) return;
    const [base] = /^(\/~?\w+\/site)+(?=\/)/.exec(request.url) ?? [];
    if (!base) return void response.writeHead(404, { 'access-control-allow-origin': '*' }).end();
    request.url = request.url.slice(base.length);
    files(request, response);
  });
  await new Promise((listening) => server.listen(0, '127.0.0.1', listening));
  const origin = `http://127.0.0.1:${server.address().port}`;
  const site = {
    origin,
    url: `${origin}/someone/site/`,
    requests: [],
    /** Sees each request first, and gives true if it has dealt with it. */
    intercept: undefined,
    /** Serves another build from now on, and none of the old files. */
    publish(folder) {
      files = sirv(folder, { maxAge: 600 });
    },
    close() {
      server.closeAllConnections();
      server.close();
    },
  };
  return site;
}
