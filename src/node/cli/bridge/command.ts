// `toolwright`, and `toolwright unpair`.
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { closeOnSignal } from '../exit.ts';
import { join } from '../mcp/join.ts';
import { PortInUse } from '../serve.ts';
import { BridgeHost, type HostOptions } from './host.ts';
import { pairedOrigins, removePairing } from './pairings.ts';

const HAND_OVER = { tries: 20, retryMs: 50 };

export async function serveBridge(options: HostOptions): Promise<void> {
  const host = await BridgeHost.start(options).catch((error: unknown) => {
    if (error instanceof PortInUse) return takeOver(options, error);
    throw error;
  });
  closeOnSignal(() => host.close());
}

/** A `toolwright mcp` that has the port gives it up and joins this process, which has the person's terminal and options. */
async function takeOver(options: HostOptions, inUse: PortInUse): Promise<BridgeHost> {
  const { port, serversPath } = options;
  const joined = await join(port, { toolsChanged: () => undefined }).catch(() => undefined);
  if (!joined) throw inUse;
  const closing = once(joined.socket, 'close');
  const isHandedOver = await joined.host.handOver();
  joined.socket.close();
  await closing;
  if (!isHandedOver) {
    const unused = serversPath
      ? '\nIt does not get your --servers. To use them, stop it and run this again.'
      : '';
    throw new Error(
      `Port ${port} is in use: Toolwright is running already, at http://localhost:${port}/${unused}`,
    );
  }
  for (let tries = 1; ; tries++) {
    try {
      return await BridgeHost.start(options);
    } catch (error) {
      if (tries >= HAND_OVER.tries) throw error;
      await sleep(HAND_OVER.retryMs);
    }
  }
}

/** With no URL, every hosted copy. Gives what to print. */
export function unpair(url: string | undefined): string {
  const paired = pairedOrigins();
  const origins = paired.filter((origin) => url === undefined || isOriginOf(url, origin));
  if (url !== undefined && origins.length === 0)
    throw new Error(
      `${url} is not paired. ${paired.length > 0 ? `These are: ${paired.join(', ')}` : 'Nothing is.'}`,
    );
  origins.forEach(removePairing);
  return origins.length > 0 ? `Unpaired ${origins.join(', ')}.` : 'Nothing is paired.';
}

function isOriginOf(url: string, origin: string): boolean {
  return url === new URL(origin).host || (URL.canParse(url) && new URL(url).origin === origin);
}
