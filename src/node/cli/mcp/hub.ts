// Joins the MCP clients to the one page that answers them.
import { EventEmitter, once } from 'node:events';
import type {
  ToolCall,
  LiveClient,
  LiveOffer,
  PageFunctions,
} from '../../../call/network/bridge-protocol.ts';
import { unawaited, type Remote } from '../../../call/network/bridge-rpc.ts';
import type { Result } from '../../../schema/types.ts';
import type { ClientFunctions, HostFunctions } from './client-protocol.ts';
import { failedCall } from './failed-call.ts';
import { LastList } from './last-list.ts';
import { whileAwake } from './while-awake.ts';

type Page = Remote<PageFunctions>;
type Client = Remote<ClientFunctions>;

/** A page that was open when the last process ended needs this long to find the next. */
const RECONNECTING_MS = 4000;
const LIST_PATIENCE_MS = 10_000;
const SLEEPING_PAGE = {
  patienceMs: 30_000,
  whenSilent: 'The Toolwright page does not answer. The browser may have put its tab to sleep, so open it.',
};

export class LiveHub {
  readonly #port: number;
  readonly #last: LastList;
  /** The tabs of the one project that is turned on. The first answers. */
  #pages: Page[] = [];
  #since = 0;
  readonly #clients = new Map<Client, LiveClient>();
  readonly #events = new EventEmitter();
  #pageIsBack: Promise<void> | undefined;
  #lastCallId = 0;
  #isClosed = false;

  constructor(port: number) {
    this.#port = port;
    this.#last = new LastList(port);
  }

  /** Only the process that has the port may do this, since it ends by writing the state that all of them share. */
  awaitLastPage(): void {
    if (this.#last.hadPage) this.#pageIsBack = this.#waitForPage();
  }

  /** The sockets that close from now on say nothing about their pages and clients. */
  close(): void {
    this.#isClosed = true;
  }

  offer(page: Page, offer: LiveOffer | null): void {
    const others = this.#pages.filter((other) => other !== page);
    if (!offer) {
      // Turned off, as against closed: there is nothing to list until further notice.
      if (others.length === 0) this.#takeList([]);
      return this.#setPages(others);
    }
    if (others.length > 0 && offer.since < this.#since) return dismiss(page);
    const isNewProject = offer.since !== this.#since;
    this.#since = offer.since;
    this.#last.pageUrl = offer.pageUrl;
    if (isNewProject) others.splice(0).forEach(dismiss);
    this.#setPages(offer.isChosen ? [page, ...others] : [...others, page]);
    this.#events.emit('offer');
  }

  removePage(page: Page): void {
    if (this.#pages.includes(page)) this.#setPages(this.#pages.filter((other) => other !== page));
  }

  toolsChanged(page: Page): void {
    if (page === this.#pages[0]) unawaited(this.#readList(page));
  }

  functionsFor(client: () => Client, closed: AbortSignal): Omit<HostFunctions, 'addServers' | 'handOver'> {
    const calls = new Map<number, AbortController>();
    closed.addEventListener('abort', () => {
      for (const controller of calls.values()) controller.abort();
      if (this.#clients.delete(client())) this.#tellPages();
    });
    return {
      introduce: (self) => {
        this.#clients.set(client(), self);
        this.#tellPages();
      },
      listTools: () => this.#list(),
      callTool: (id, call) => {
        const controller = new AbortController();
        calls.set(id, controller);
        return this.#call(client(), call, controller.signal).finally(() => calls.delete(id));
      },
      cancelCall: (id) => calls.get(id)?.abort(),
      ping: () => undefined,
    };
  }

  async #waitForPage(): Promise<void> {
    const signal = AbortSignal.timeout(RECONNECTING_MS);
    await once(this.#events, 'offer', { signal }).catch(() => this.#setPages([]));
  }

  /** With no page, the tools that it had. Some clients ask only once, and could otherwise never call one. */
  async #list(): Promise<object[]> {
    const [page] = this.#pages;
    if (page) {
      const late = once(AbortSignal.timeout(LIST_PATIENCE_MS), 'abort');
      await Promise.race([this.#readList(page).catch(() => undefined), late]);
    }
    return this.#last.tools;
  }

  async #call(client: Client, call: ToolCall, signal: AbortSignal): Promise<Result<object, string>> {
    if (this.#pages.length === 0) await this.#pageIsBack;
    const [[page], self] = [this.#pages, this.#clients.get(client)];
    if (!page || !self)
      return failedCall(
        `No Toolwright page is open with its live server on. Open ${this.#last.pageUrl || `http://localhost:${this.#port}/#/project/live`}, ` +
          'see that the live server is on, and keep the tab open.',
      );
    if (signal.aborted) return failedCall('The call was cancelled.');
    const id = ++this.#lastCallId;
    const cancel = (): void => unawaited(page.cancelCall.asEvent(id));
    signal.addEventListener('abort', cancel);
    try {
      return await whileAwake({ ...SLEEPING_PAGE, ping: () => page.ping() }, page.callTool(id, self, call));
    } catch (error) {
      cancel();
      return failedCall((error as Error).message);
    }
  }

  async #readList(page: Page): Promise<void> {
    const tools = await page.listTools();
    if (page === this.#pages[0]) this.#takeList(tools);
  }

  #takeList(tools: object[]): void {
    if (!this.#last.replace(tools)) return;
    for (const client of this.#clients.keys()) unawaited(client.toolsChanged.asEvent());
  }

  #setPages(pages: Page[]): void {
    if (this.#isClosed) return;
    this.#pages = pages;
    this.#last.hadPage = pages.length > 0;
    this.#tellPages();
    if (pages[0]) this.toolsChanged(pages[0]);
  }

  #tellPages(): void {
    if (this.#isClosed) return;
    const clients = [...this.#clients.values()];
    for (const [index, page] of this.#pages.entries())
      unawaited(page.liveStatus.asEvent({ role: index === 0 ? 'serving' : 'standby', clients }));
  }
}

function dismiss(page: Page): void {
  unawaited(page.liveStatus.asEvent({ role: 'replaced', clients: [] }));
}
