// Calls in both directions over one WebSocket, for the page and for the command.
import { createBirpc, type BirpcReturn } from 'birpc';

/** What the browser's WebSocket and that of `ws` have in common. */
interface Socket {
  send(text: string): void;
  close(): void;
  addEventListener(type: 'message' | 'close', listener: (event: object) => void): void;
}

/** The other side's functions. `asEvent` calls one without waiting for an answer. */
export type Remote<Functions extends object> = BirpcReturn<Functions>;

/** Calls that are under way when the socket closes reject at once, with the message `whenLost`. */
export function rpcOver<Functions extends object>(
  socket: Socket,
  own: object,
  whenLost: string,
): Remote<Functions> {
  const remote = createBirpc<Functions>(own as Record<string, never>, {
    post: (text: string) => socket.send(text),
    on(receive: (data: unknown) => unknown) {
      socket.addEventListener('message', (event) => {
        // A message that is not of this protocol ends the connection, and not the process.
        Promise.resolve(receive((event as MessageEvent).data)).catch(() => socket.close());
      });
    },
    serialize: ({ e: error, ...message }: { e?: Error }) => JSON.stringify({ ...message, e: error?.message }),
    deserialize(text: string) {
      const { e: error, ...message } = JSON.parse(text) as { e?: string };
      return { ...message, e: error === undefined ? undefined : new Error(error) };
    },
    resolver: (name, found) => (Object.hasOwn(own, name) ? found : undefined),
    // A tool has a time limit of its own, and a stream has none.
    timeout: -1,
  });
  socket.addEventListener('close', () => remote.$close(new Error(whenLost)));
  return remote;
}

/** For a call whose outcome changes nothing here, such as one that a lost connection has made needless. */
export function unawaited(call: Promise<unknown>): void {
  call.catch(() => undefined);
}
