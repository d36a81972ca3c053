import { provideBridge, type Bridge } from '../../call/network/bridge.ts';
import { DEFAULT_PORT, type Launch } from '../../call/network/bridge-protocol.ts';
import { unawaited } from '../../call/network/bridge-rpc.ts';
import { sameJson } from '../../schema/json.ts';
import { readPreference, writePreference } from '../../storage/preferences.ts';
import { oncePer } from '../once-per.svelte.ts';
import type { Workspace } from '../workspace.svelte.ts';
import type { BridgeConnection } from './connection.ts';
import { connect, greet, requestToken, type BridgeAddress, type Obstacle } from './handshake.ts';
import { LiveServer } from './live/live-server.svelte.ts';
import {
  forgetPairing,
  isServedByCommand,
  originAt,
  savedAddress,
  savedPort,
  savePairing,
} from './saved-pairing.ts';

const FIRST_RETRY_MS = 200;
/** `idle` is for a hidden tab that no MCP client is waiting for. */
const LONGEST_RETRY_MS = { inUse: 2000, idle: 30_000 };

const OBSTACLES: Record<Obstacle, string> = {
  absent: 'The toolwright command is not running, or the browser does not let this page reach it.',
  unpaired: 'The command no longer knows this page. Pair it again.',
  'older-command': 'The toolwright command is older than this page. Install its latest version.',
  'newer-command': 'This page is older than the toolwright command. Reload it to update.',
};

/** The page's connection to the `toolwright` command. Once it knows of one, it reconnects by itself. */
export class BridgeState {
  readonly isServed = isServedByCommand();
  readonly live: LiveServer;
  /** Absent in a hosted copy that is not paired. */
  address = $state.raw<BridgeAddress>();
  connection = $state.raw<BridgeConnection>();
  /** Why the last attempt failed. */
  obstacle = $state<Obstacle>();
  /** Known once the page has been connected. */
  launch = $state.raw<Launch>();
  #carriesRequests = $state(true);
  #attempt: Promise<void> | undefined;
  /** An attempt that is likely to succeed. Requests do not wait for the others, which on Windows take seconds to fail. */
  #awaited: Promise<void> | undefined;
  #retry: ReturnType<typeof setTimeout> | undefined;
  #retryMs = FIRST_RETRY_MS;
  readonly #closed: AbortSignal;

  constructor(workspace: Workspace) {
    const { closed } = workspace;
    this.live = new LiveServer(workspace);
    this.#closed = closed;
    provideBridge(() => this.current());
    addEventListener('storage', () => this.#readSaved(), { signal: closed });
    // The person may be coming back from the terminal in which they started the command.
    addEventListener('focus', () => this.#connectNow(), { signal: closed });
    closed.addEventListener('abort', () => this.#use(undefined));
    this.#readSaved();
  }

  get isConnected(): boolean {
    return this.connection !== undefined;
  }

  get problem(): string | undefined {
    return this.obstacle && OBSTACLES[this.obstacle];
  }

  /** The command's, or the one that it is likely to have. */
  get port(): number {
    return this.address ? Number(new URL(this.address.origin).port || 80) : (savedPort() ?? DEFAULT_PORT);
  }

  get carriesRequests(): boolean {
    return this.#carriesRequests;
  }

  set carriesRequests(isOn: boolean) {
    writePreference('bridge-requests', isOn ? '' : 'off');
    this.#setCarriesRequests(isOn);
  }

  async current(): Promise<Bridge | undefined> {
    if (!this.connection) await this.#awaited;
    return this.connection;
  }

  /** `onCode` gets what the person must type into the command's terminal. Resolves once the page has tried to connect. */
  async pair(port: number, onCode: (code: string) => void, signal: AbortSignal): Promise<void> {
    const origin = originAt(port);
    const hello = await greet({ origin, token: '' }, signal);
    signal.throwIfAborted();
    if (typeof hello === 'string') throw new Error(OBSTACLES[hello]);
    const token = hello.token ?? (await requestToken(origin, onCode, signal));
    savePairing(port, token);
    this.#use({ origin, token });
    await this.#awaited;
  }

  /** The command forgets this origin too, if it is running. */
  unpair(): void {
    if (this.connection) unawaited(this.connection.command.unpair.asEvent());
    forgetPairing();
    this.#use(undefined);
  }

  /** Another tab may have paired, unpaired or changed the choice. */
  #readSaved(): void {
    this.#setCarriesRequests(readPreference('bridge-requests') !== 'off');
    const address = savedAddress();
    if (!sameJson(address, this.address)) this.#use(address);
  }

  #setCarriesRequests(isOn: boolean): void {
    this.#carriesRequests = isOn;
    if (this.connection) this.connection.carriesRequests = isOn;
  }

  #use(address: BridgeAddress | undefined): void {
    clearTimeout(this.#retry);
    this.connection?.close();
    this.connection = this.obstacle = this.#attempt = this.#awaited = undefined;
    this.address = address;
    this.#connectNow();
  }

  #connectNow(): void {
    this.#retryMs = FIRST_RETRY_MS;
    this.#connect();
    this.#awaited = this.#attempt;
  }

  #connect(): void {
    const { address } = this;
    if (!address || this.connection || this.#attempt || this.#closed.aborted) return;
    clearTimeout(this.#retry);
    this.#attempt = connect(address).then((outcome) => {
      if (this.address !== address) return typeof outcome === 'string' ? undefined : outcome.close();
      this.#attempt = undefined;
      return typeof outcome === 'string' ? this.#fail(outcome) : this.#adopt(outcome);
    });
  }

  #adopt(connection: BridgeConnection): void {
    connection.carriesRequests = this.#carriesRequests;
    this.connection = connection;
    this.obstacle = undefined;
    this.#retryMs = FIRST_RETRY_MS;
    this.live.attach(connection);
    unawaited(connection.command.launch().then((launch) => (this.launch = launch)));
    connection.closed.addEventListener('abort', () => {
      if (this.connection !== connection) return;
      this.connection = undefined;
      this.#fail('absent');
    });
  }

  /** Each timer is set from a network event, and not from the last timer, which a hidden tab would delay by a minute. */
  #fail(obstacle: Obstacle): void {
    this.obstacle = obstacle;
    if (obstacle === 'unpaired' && !this.isServed) {
      forgetPairing();
      this.address = undefined;
      return;
    }
    this.#retry = setTimeout(() => this.#connect(), this.#retryMs);
    const longest = LONGEST_RETRY_MS[document.hidden && !this.live.isOn ? 'idle' : 'inUse'];
    this.#retryMs = Math.min(2 * this.#retryMs, longest);
  }
}

export const bridgeOf = oncePer((workspace: Workspace) => new BridgeState(workspace));
