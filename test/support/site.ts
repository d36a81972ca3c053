import { createServer } from 'node:http';
import { fileURLToPath } from 'node:url';
import sirv from 'sirv';

const DIST = fileURLToPath(new URL('../../dist', import.meta.url));

/** Serves the built site on loopback as a plain static host would, under /<any>/site/ and nowhere else. */
export async function serveSite() {
  const files = sirv(DIST, { maxAge: 600 });
  const requests = [];
  const server = createServer((request, response) => {
    requests.push(request.url);
    const [base] = /^\/\w+\/site(?=\/)/.exec(request.url) ?? [];
    if (!base) return void response.writeHead(404, { 'access-control-allow-origin': '*' }).end();
    request.url = request.url.slice(base.length);
    files(request, response);
  });
  await new Promise((listening) => server.listen(0, '127.0.0.1', listening));
  const origin = `http://127.0.0.1:${server.address().port}`;
  return {
    origin,
    url: `${origin}/someone/site/`,
    requests,
    close() {
      server.closeAllConnections();
      server.close();
    },
  };
}
