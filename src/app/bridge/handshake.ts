// Finding the command, and being let in.
import {
  BRIDGE_PATHS,
  PROTOCOL_VERSION,
  type Hello,
  type PairingMessage,
} from '../../call/network/bridge-protocol.ts';
import { BridgeConnection } from './connection.ts';

export interface BridgeAddress {
  origin: string;
  /** Empty for the page that the command serves, which is given one each time. */
  token: string;
}

/** `absent`: nothing answered. `unpaired`: the command does not know this page. The last two compare versions. */
export type Obstacle = 'absent' | 'unpaired' | 'older-command' | 'newer-command';

const PATIENCE_MS = 10_000;

export async function connect({ origin, token }: BridgeAddress): Promise<BridgeConnection | Obstacle> {
  const hello = await greet({ origin, token }, AbortSignal.timeout(PATIENCE_MS));
  if (typeof hello === 'string') return hello;
  if (!hello.token) return 'unpaired';
  const socket = new WebSocket(socketUrl(origin, BRIDGE_PATHS.page), hello.token);
  return new Promise((resolve) => {
    socket.addEventListener('open', () => resolve(new BridgeConnection(socket)));
    socket.addEventListener('close', () => resolve('absent'));
  });
}

/** A request comes first, since a WebSocket never says why it failed, and browsers slow down one that keeps failing. */
export async function greet(
  { origin, token }: BridgeAddress,
  signal: AbortSignal,
): Promise<Hello | Obstacle> {
  try {
    const response = await fetch(origin + BRIDGE_PATHS.hello, {
      method: 'POST',
      body: token,
      // The browser tells the command of this mode, and no request of a tool's ever has it.
      mode: origin === location.origin ? 'same-origin' : 'cors',
      credentials: 'omit',
      referrerPolicy: 'origin',
      signal,
    });
    const hello = (await response.json()) as Partial<Hello>;
    if (typeof hello.version !== 'number') return 'absent';
    if (hello.version === PROTOCOL_VERSION) return hello as Hello;
    return hello.version < PROTOCOL_VERSION ? 'older-command' : 'newer-command';
  } catch {
    return 'absent';
  }
}

/** Gives a token once the person has typed the code into the command's terminal. */
export function requestToken(
  origin: string,
  onCode: (code: string) => void,
  signal: AbortSignal,
): Promise<string> {
  const socket = new WebSocket(socketUrl(origin, BRIDGE_PATHS.pair));
  signal.addEventListener('abort', () => socket.close());
  return new Promise((resolve, reject) => {
    socket.addEventListener('message', ({ data }: MessageEvent<string>) => {
      const message = JSON.parse(data) as PairingMessage;
      if ('code' in message) onCode(message.code);
      else if ('token' in message) resolve(message.token);
      else reject(new Error(message.refusal));
    });
    socket.addEventListener('close', () =>
      reject(new Error('The command stopped before the pairing was done.')),
    );
  });
}

function socketUrl(origin: string, path: string): string {
  return origin.replace(/^http/, 'ws') + path;
}
