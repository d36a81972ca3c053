import { provideBridge, type Bridge } from '../../call/network/bridge.ts';
import { unawaited } from '../../call/network/bridge-rpc.ts';
import { onPreferenceFromOtherTab, readPreference, writePreference } from '../../storage/preferences.ts';
import { oncePer } from '../once-per.svelte.ts';
import type { Workspace } from '../workspace.svelte.ts';
import type { BridgeConnection } from './connection.ts';
import { connect, greet, requestToken, type BridgeAddress, type Obstacle } from './handshake.ts';
import { forgetPairing, isServedByCommand, originAt, savedAddress, savePairing } from './saved-pairing.ts';

const FIRST_RETRY_MS = 200;
const LONGEST_RETRY_MS = 2000;

export const OBSTACLES: Record<Obstacle, string> = {
  absent: 'The toolwright command is not running, or the browser does not let this page reach it.',
  unpaired: 'The command no longer knows this page. Pair it again.',
  'older-command': 'The toolwright command is older than this page. Install its latest version.',
  'newer-command': 'This page is older than the toolwright command. Reload it to update.',
};

/** The page's connection to the `toolwright` command. Once it knows of one, it reconnects by itself. */
export class BridgeState {
  readonly isServed = isServedByCommand();
  /** Absent in a hosted copy that is not paired. */
  address = $state.raw<BridgeAddress>();
  connection = $state.raw<BridgeConnection>();
  /** Why the last attempt failed. */
  obstacle = $state<Obstacle>();
  #carriesRequests = $state(true);
  #attempt: Promise<void> | undefined;
  /** An attempt that is likely to succeed. Requests do not wait for the others, which on Windows take seconds to fail. */
  #awaited: Promise<void> | undefined;
  #retry: ReturnType<typeof setTimeout> | undefined;
  #retryMs = FIRST_RETRY_MS;
  readonly #closed: AbortSignal;

  constructor({ closed }: Workspace) {
    this.#closed = closed;
    provideBridge(() => this.current());
    const readChoice = (): void => this.#setCarriesRequests(readPreference('bridge-requests') !== 'off');
    onPreferenceFromOtherTab('bridge-requests', readChoice, closed);
    onPreferenceFromOtherTab('bridge', () => this.#use(savedAddress()), closed);
    // The person may be coming back from the terminal in which they started the command.
    addEventListener('focus', () => this.#connectNow(), { signal: closed });
    closed.addEventListener('abort', () => this.#use(undefined));
    readChoice();
    this.#use(savedAddress());
  }

  get isConnected(): boolean {
    return this.connection !== undefined;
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

  /** `onCode` gets what the person must type into the command's terminal. Resolves once the page is connected. */
  async pair(port: number, onCode: (code: string) => void, signal: AbortSignal): Promise<void> {
    const origin = originAt(port);
    const hello = await greet({ origin, token: '' }, signal);
    signal.throwIfAborted();
    if (typeof hello === 'string') throw new Error(OBSTACLES[hello]);
    const token = hello.token ?? (await requestToken(origin, onCode, signal));
    // Other tabs hear of a change only, and the port may be the same.
    forgetPairing();
    savePairing(port, token);
    this.#use({ origin, token });
    await this.#awaited;
    if (this.obstacle) throw new Error(OBSTACLES[this.obstacle]);
  }

  /** The command forgets this origin too, if it is running. */
  unpair(): void {
    if (this.connection) unawaited(this.connection.command.unpair.asEvent());
    forgetPairing();
    this.#use(undefined);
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
    this.#retryMs = Math.min(2 * this.#retryMs, LONGEST_RETRY_MS);
  }
}

export const bridgeOf = oncePer((workspace: Workspace) => new BridgeState(workspace));
