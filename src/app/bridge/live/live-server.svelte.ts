import type { LiveClient, LiveStatus } from '../../../call/network/bridge-protocol.ts';
import { unawaited } from '../../../call/network/bridge-rpc.ts';
import { loadOnce } from '../../../sandbox/workers/load-once.ts';
import { projectHref } from '../../../storage/page-project.ts';
import { readPreference, writePreference } from '../../../storage/preferences.ts';
import { whileBusy } from '../../locks.ts';
import type { Workspace } from '../../workspace.svelte.ts';
import type { BridgeConnection, LiveFunctions } from '../connection.ts';
import type { Listing } from './catalog.ts';

/** Only the announcement waits for typing to rest. A call or a listing never does. */
const ANNOUNCE_AFTER_MS = 300;

/** The switch that gives this project's tools to MCP clients. It is on in one project at a time, in all of its tabs. */
export class LiveServer {
  /** Absent until the command has answered the offer. */
  status = $state.raw<LiveStatus>();
  /** Rises when the listing may have changed. */
  revision = $state(0);
  /** When it was turned on, or 0. */
  #since = $state(0);
  #usesDrafts = $state(false);
  #connection: BridgeConnection | undefined;
  #announcement: ReturnType<typeof setTimeout> | undefined;
  /** Those under way on the latest connection, by id. */
  #calls = new Map<number, AbortController>();
  #letSleep: (() => void) | undefined;
  readonly #workspace: Workspace;

  constructor(workspace: Workspace) {
    this.#workspace = workspace;
    const { closed } = workspace;
    addEventListener('storage', () => this.#readSaved(), { signal: closed });
    closed.addEventListener('abort', () => this.#letSleep?.());
    // A call that is cut off may have had its effect, and leaves no trace.
    workspace.queue.guardUnload(() => this.#calls.size > 0);
    this.#readSaved();
  }

  get isOn(): boolean {
    return this.#since > 0;
  }

  set isOn(isOn: boolean) {
    const since = isOn ? Date.now() : 0;
    writePreference('live-server', isOn ? `${since} ${this.#workspace.projects.id}` : '');
    this.#setSince(since, true);
  }

  get usesDrafts(): boolean {
    return this.#usesDrafts;
  }

  set usesDrafts(isOn: boolean) {
    writePreference('live-drafts', isOn ? 'on' : '');
    this.#setUsesDrafts(isOn);
  }

  async listing(): Promise<Listing> {
    const { usesDrafts } = this;
    return (await this.#service()).catalog.read(usesDrafts);
  }

  /** Makes this tab the one of its project that answers. */
  serveFromHere(): void {
    this.#offer(true);
  }

  attach(connection: BridgeConnection): void {
    this.#connection = connection;
    connection.answerWith(this.#functionsFor(connection));
    connection.closed.addEventListener('abort', () => {
      if (this.#connection === connection) this.#connection = this.status = undefined;
    });
    if (this.isOn) this.#offer(false);
  }

  readonly #service = loadOnce(async () => {
    const service = new (await import('./service.ts')).LiveService(this.#workspace);
    this.#workspace.connection.onChange((change) => service.catalog.takeChange(change) && this.#noteChange());
    return service;
  });

  #functionsFor({ closed }: BridgeConnection): LiveFunctions {
    const calls = (this.#calls = new Map<number, AbortController>());
    const callers = new Set<string>();
    closed.addEventListener('abort', () => calls.forEach((controller) => controller.abort()));
    const checkIsOn = (): void => {
      if (!this.isOn) throw new Error('The live server is turned off.');
    };
    return {
      liveStatus: (status) => this.#takeStatus(status),
      listTools: async () => {
        checkIsOn();
        if (this.usesDrafts) await this.#workspace.catchUp();
        return [...(await this.listing()).tools.values()].map(({ definition }) => definition);
      },
      callTool: async (id, client, call) => {
        checkIsOn();
        const controller = new AbortController();
        calls.set(id, controller);
        if (!callers.has(client.id)) void this.#endOtherSessions(client);
        callers.add(client.id);
        try {
          const service = await this.#service();
          return await service.call({
            ...call,
            client,
            usesDrafts: this.usesDrafts,
            signal: controller.signal,
          });
        } finally {
          calls.delete(id);
        }
      },
      cancelCall: (id) => calls.get(id)?.abort(),
    };
  }

  /** At a client's first call, since one that ends together with the command cannot say that it has left. */
  #endOtherSessions(caller: LiveClient): Promise<void> {
    return this.#workspace.attempt('end the sessions of earlier clients', async () => {
      const { sessions } = await this.#service();
      const { store } = this.#workspace.data;
      const stores = await store.memory();
      // Only now, so that it has every client that may have written one of those.
      if (this.status) await sessions.keepOnly([caller, ...this.status.clients], stores, store);
    });
  }

  #takeStatus(status: LiveStatus): void {
    if (!this.isOn) return;
    this.status = status;
    // Another tab keeps the contexts now, and these would be out of date if this one served again.
    if (status.role === 'standby')
      unawaited(this.#service().then(({ sessions }) => sessions.forgetContexts()));
    if (status.role !== 'replaced') return;
    // If that project is of this site, the stored switch is its own by now.
    if (readPreference('live-server')?.startsWith(`${this.#since} `)) writePreference('live-server', '');
    this.#setSince(0);
    this.#workspace.notices.tell('The live server is off here, because you turned it on in another project.');
  }

  #readSaved(): void {
    const [since, projectId] = readPreference('live-server')?.split(' ') ?? [];
    this.#setUsesDrafts(readPreference('live-drafts') === 'on');
    this.#setSince(projectId === this.#workspace.projects.id ? Number(since) || 0 : 0);
  }

  #setSince(since: number, isChosen = false): void {
    if (since === this.#since) return;
    this.#since = since;
    this.status = undefined;
    this.#letSleep?.();
    // A browser is less ready to freeze or discard a tab that holds a lock.
    const untilOff = new Promise<void>((resolve) => (this.#letSleep = resolve));
    if (this.isOn) void whileBusy('live-server', () => untilOff);
    this.#offer(isChosen);
  }

  #setUsesDrafts(usesDrafts: boolean): void {
    if (usesDrafts === this.#usesDrafts) return;
    this.#usesDrafts = usesDrafts;
    this.#noteChange();
  }

  #offer(isChosen: boolean): void {
    const pageUrl = location.origin + projectHref(this.#workspace.projects.id, '#/project/live');
    const offer = this.isOn ? { since: this.#since, isChosen, pageUrl } : null;
    if (this.#connection) unawaited(this.#connection.command.offerTools.asEvent(offer));
  }

  #noteChange(): void {
    this.revision++;
    clearTimeout(this.#announcement);
    this.#announcement = setTimeout(() => {
      if (this.isOn && this.#connection) unawaited(this.#connection.command.toolsChanged.asEvent());
    }, ANNOUNCE_AFTER_MS);
  }
}
