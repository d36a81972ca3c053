import { createServer } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { gzipSync } from 'node:zlib';

const CORS = {
  'access-control-allow-origin': '*',
  'access-control-allow-headers': '*, authorization',
  'access-control-allow-methods': '*',
  'access-control-expose-headers': '*',
};

/** Serves `handler` on a free loopback port, with CORS preflights answered. */
export async function serveOnLoopback(handler) {
  const server = createServer((request, response) =>
    request.method === 'OPTIONS' ? response.writeHead(204, CORS).end() : handler(request, response, CORS),
  );
  await new Promise((ready) => server.listen(0, '127.0.0.1', ready));
  const host = `127.0.0.1:${server.address().port}`;
  function close() {
    server.closeAllConnections();
    server.close();
  }
  return { host, origin: `http://${host}`, close };
}

/**
 * An API that echoes each request as JSON, and keeps it in `hits`. Apart from that: /status/N, /bytes (all 256),
 * /gzip, /large (17 MB), /moved, /no-cors, /hang and /cut.
 */
export async function serveApi() {
  const hits = [];
  const server = await serveOnLoopback(async (request, response, cors) => {
    const { method, url, headers } = request;
    const bytes = await buffer(request);
    const hit = { method, url, headers, body: bytes.toString(), hex: bytes.toString('hex') };
    hits.push(hit);
    const json = { ...cors, 'content-type': 'application/json' };
    const path = url.split('?')[0];

    if (path === '/hang') return;
    if (path === '/cut') return response.writeHead(200, json).write('{"a":', () => response.destroy());
    if (path === '/moved') return response.writeHead(302, { ...cors, location: '/after-move' }).end();
    if (path === '/no-cors') return response.end('{}');
    if (path === '/large') return response.writeHead(200, cors).end(Buffer.alloc(17 * 2 ** 20));
    if (path === '/bytes')
      return response.writeHead(200, cors).end(Uint8Array.from({ length: 256 }, (_, n) => n));
    if (path === '/gzip')
      return response
        .writeHead(200, { ...json, 'content-encoding': 'gzip' })
        .end(gzipSync('{"packed":true}'));
    response.writeHead(Number(/^\/status\/(\d+)/.exec(path)?.[1] ?? 200), json).end(JSON.stringify(hit));
  });
  return { ...server, hits };
}
