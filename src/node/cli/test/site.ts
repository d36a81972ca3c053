import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import sirv from 'sirv';

/** Serves the app alone, on a free port of loopback. The project never passes through it, so it has nothing to guard. */
export async function serveSite(site: string): Promise<{ url: string; close: () => void }> {
  const server = createServer(sirv(site, { etag: true })).listen(0, '127.0.0.1');
  await once(server, 'listening');
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/`,
    close: () => server.close().closeAllConnections(),
  };
}
