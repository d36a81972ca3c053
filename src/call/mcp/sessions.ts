// Connections are kept between calls, since a server may hold state for each.
import type { SignIns } from './access.ts';
import type { Address } from './address.ts';
import { ServerError } from './server-error.ts';
import { Session } from './session.ts';

interface Kept {
  host: string;
  opening: Promise<Session>;
  /** Stops the opening, once nobody waits for it. */
  controller: AbortController;
  users: number;
  idleTimer?: ReturnType<typeof setTimeout>;
}

const IDLE_MS = 10 * 60_000;
/** Stands in for the sign-ins of a caller that has none. */
const NOBODY = {};
const pools = new WeakMap<object, Map<string, Kept>>();

/** Runs `work` on the connection to a server, and once more on a new one if the server had forgotten the session. */
export async function withSession<Value>(
  address: Address,
  signIns: SignIns | undefined,
  signal: AbortSignal,
  work: (session: Session) => Promise<Value>,
): Promise<Value> {
  const pool = poolOf(signIns);
  const key = JSON.stringify(address);

  async function attempt(mayRepeat: boolean): Promise<Value> {
    const kept = pool.get(key) ?? open(address, signIns);
    const drop = (): void => {
      if (pool.get(key) === kept) pool.delete(key);
    };
    pool.set(key, kept);
    clearTimeout(kept.idleTimer);
    kept.users++;
    let session: Session | undefined;
    try {
      session = await untilAborted(kept.opening, signal);
      if (session.isClosed && mayRepeat) throw new ServerError('session-ended', 'The connection has closed.');
      return await work(session);
    } catch (error) {
      if (signal.aborted) throw error;
      const explained = session ? await session.explain(error) : error;
      const failure = explained instanceof ServerError ? explained.failure : undefined;
      const hasEnded = failure === 'session-ended';
      if (!session || session.isClosed || hasEnded || failure === 'wrong-url') drop();
      if (hasEnded && mayRepeat) return await attempt(false);
      throw explained;
    } finally {
      // One that has been dropped stays open for the calls that are still on it.
      const waitMs = session && pool.get(key) === kept ? IDLE_MS : 0;
      if (--kept.users === 0) kept.idleTimer = setTimeout(() => (drop(), end(kept)), waitMs);
    }
  }
  return attempt(true);
}

/** The next call to that host connects anew. */
export function closeSessions(signIns: SignIns, host: string): void {
  const pool = poolOf(signIns);
  for (const [key, kept] of pool) {
    if (kept.host !== host) continue;
    pool.delete(key);
    end(kept);
  }
}

function poolOf(owner: object = NOBODY): Map<string, Kept> {
  const pool = pools.get(owner) ?? new Map<string, Kept>();
  pools.set(owner, pool);
  return pool;
}

function open(address: Address, signIns: SignIns | undefined): Kept {
  const controller = new AbortController();
  return {
    host: address.host,
    opening: Session.open(address, signIns, controller.signal),
    controller,
    users: 0,
  };
}

function end({ controller, opening }: Kept): void {
  if (controller.signal.aborted) return;
  controller.abort();
  opening.then((session) => session.close()).catch(() => undefined);
}

function untilAborted<Value>(promise: Promise<Value>, signal: AbortSignal): Promise<Value> {
  return new Promise((resolve, reject) => {
    const stop = (): void => reject(signal.reason as Error);
    if (signal.aborted) stop();
    signal.addEventListener('abort', stop);
    void promise.then(resolve, reject).finally(() => signal.removeEventListener('abort', stop));
  });
}
