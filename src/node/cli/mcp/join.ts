// Reaching the process that has the port, as another process of the same user.
import { once } from 'node:events';
import { WebSocket } from 'ws';
import { BRIDGE_PATHS, PROTOCOL_VERSION } from '../../../call/network/bridge-protocol.ts';
import { rpcOver, type Remote } from '../../../call/network/bridge-rpc.ts';
import { asText } from '../../../schema/json.ts';
import { MAX_MESSAGE_BYTES } from '../../../schema/limits.ts';
import { readState, statePath } from '../state-folder.ts';
import { clientFileOf, type ClientFunctions, type HostFunctions } from './client-protocol.ts';
import { whileAwake } from './while-awake.ts';

export interface Joined {
  host: Remote<HostFunctions>;
  socket: WebSocket;
  /** Rejects if the host falls silent while `calling` is under way. */
  watch: <Value>(calling: Promise<Value>) => Promise<Value>;
}

/** Trying again at once would only double the wait. */
export class SilentHost extends Error {}

const PATIENCE_MS = 5000;

/** Rejects with what the person can do about it. */
export async function join(port: number, functions: ClientFunctions): Promise<Joined> {
  const { token, version = PROTOCOL_VERSION } = readState(clientFileOf(port));
  if (version !== PROTOCOL_VERSION)
    throw new Error(
      `Another version of Toolwright has port ${port}. Stop it, or restart the client that started it.`,
    );
  const whenSilent = `The program on port ${port} does not answer. If you suspended Toolwright, resume or end it.`;
  try {
    const socket = new WebSocket(`ws://127.0.0.1:${port}${BRIDGE_PATHS.client}`, asText(token) || [], {
      handshakeTimeout: PATIENCE_MS,
      maxPayload: MAX_MESSAGE_BYTES,
    });
    const host = rpcOver<HostFunctions>(
      socket,
      functions,
      'The toolwright command was stopped during the call.',
    );
    // A socket that fails also closes, which is handled.
    socket.on('error', () => undefined);
    await once(socket, 'open');
    const sleeper = { ping: () => host.ping(), patienceMs: PATIENCE_MS, whenSilent };
    return { host, socket, watch: (calling) => whileAwake(sleeper, calling) };
  } catch (cause) {
    if (/timed out/.test((cause as Error).message)) throw new SilentHost(whenSilent, { cause });
    throw new Error(
      `The program on port ${port} did not take the token in ${statePath(clientFileOf(port))}. If it is Toolwright, ` +
        'run both as the same user and with the same XDG_STATE_HOME. Otherwise choose a port with --port.',
      { cause },
    );
  }
}
