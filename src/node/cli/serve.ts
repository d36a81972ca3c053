import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer, type IncomingMessage, type Server, type ServerResponse } from 'node:http';
import { join } from 'node:path';
import type { Duplex } from 'node:stream';
import sirv from 'sirv';

/** What a server answers beside the site's files. */
export interface Endpoints {
  /** False if the request is not for it. */
  answer(request: IncomingMessage, response: ServerResponse): boolean;
  upgrade(request: IncomingMessage, socket: Duplex, head: Buffer): void;
}

export class PortInUse extends Error {}

/** By this the page knows that it has a bridge, and a hosted copy that it must not look for one. */
const MARK = '<meta name="toolwright-command" />';

/** Serves `site` to this computer alone. */
export async function serve(site: string, port: number, bridge?: Endpoints): Promise<Server> {
  const files = sirv(site, {
    // Looks at the disk for each request, so that installing a new version does not break a running server.
    dev: true,
    etag: true,
  });
  const server = createServer((request, response) => {
    if (!hasOwnHost(request))
      response
        .writeHead(403)
        .end('Toolwright answers only at localhost or 127.0.0.1, and on its own port.\n');
    else if (bridge && /^\/(index\.html)?(\?|$)/.test(request.url ?? '')) void sendMarkedPage(site, response);
    else if (!bridge?.answer(request, response)) files(request, response);
  });
  server.on('upgrade', (request, socket, head) => {
    if (bridge && hasOwnHost(request)) bridge.upgrade(request, socket, head);
    else refuseUpgrade(socket);
  });
  try {
    await once(server.listen(port, '127.0.0.1'), 'listening');
    return server;
  } catch (error) {
    throw whyNotListening(error as NodeJS.ErrnoException, port);
  }
}

export function refuseUpgrade(socket: Duplex): void {
  socket.on('error', () => socket.destroy());
  socket.end('HTTP/1.1 403 Forbidden\r\nConnection: close\r\nContent-Length: 0\r\n\r\n', () =>
    socket.destroy(),
  );
}

/** Another site can point its own name at 127.0.0.1, and would then be of one origin with this server. */
function hasOwnHost({ headers: { host = '' }, socket }: IncomingMessage): boolean {
  const [, name, port = '80'] = /^(localhost|127\.0\.0\.1)(?::(\d+))?$/i.exec(host) ?? [];
  return name !== undefined && Number(port) === socket.localPort;
}

async function sendMarkedPage(site: string, response: ServerResponse): Promise<void> {
  const page = await readFile(join(site, 'index.html'), 'utf8').catch(() => undefined);
  response
    .writeHead(page === undefined ? 404 : 200, {
      'content-type': 'text/html;charset=utf-8',
      'cache-control': 'no-cache',
    })
    .end(page?.replace('<title>', `${MARK}\n    <title>`));
}

function whyNotListening(cause: NodeJS.ErrnoException, port: number): Error {
  if (cause.code === 'EACCES')
    return new Error(`This user may not listen on port ${port}. Choose another with --port.`, { cause });
  if (cause.code !== 'EADDRINUSE')
    return new Error(`Could not listen on port ${port}: ${cause.message}`, { cause });
  return new PortInUse(
    `Port ${port} is in use. If Toolwright is running already, open http://localhost:${port}/\n` +
      'Otherwise stop the other program, or choose a port with --port. The browser keeps separate tools for each port.',
    { cause },
  );
}
