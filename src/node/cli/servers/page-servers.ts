import type { CommandFunctions, PageFunctions } from '../../../call/network/bridge-protocol.ts';
import { unawaited, type Remote } from '../../../call/network/bridge-rpc.ts';
import type { ServerCatalog } from './catalog.ts';
import type { ServerProcess } from './server-process.ts';

const MOST_AT_ONCE = 32;

/** The processes that one page has started. The page gives a name, and never learns what it stands for. */
export class PageServers {
  readonly #catalog: ServerCatalog;
  readonly #page: () => Remote<PageFunctions>;
  readonly #open = new Map<number, ServerProcess>();
  readonly #ending = new Set<Promise<void>>();
  #isClosed = false;

  constructor(catalog: ServerCatalog, page: () => Remote<PageFunctions>) {
    this.#catalog = catalog;
    this.#page = page;
  }

  readonly functions: Pick<CommandFunctions, 'serverNames' | 'openServer' | 'sendToServer' | 'closeServer'> =
    {
      serverNames: async () => [...(await this.#catalog.read()).keys()],
      openServer: (id, name) => this.#start(id, name),
      sendToServer: (id, message) => {
        const server = this.#open.get(id);
        if (!server) throw new Error('The server has stopped.');
        server.send(message);
      },
      closeServer: (id) => this.#end(id),
    };

  /** Resolves once every process has ended. */
  async close(): Promise<void> {
    this.#isClosed = true;
    for (const id of this.#open.keys()) this.#end(id);
    await Promise.all(this.#ending);
  }

  async #start(id: number, name: string): Promise<void> {
    const definition = (await this.#catalog.read()).get(name);
    if (!definition)
      throw new Error(
        `The command has no server named ${JSON.stringify(name)}. Name it in a file, and run: toolwright --servers FILE`,
      );
    const { ServerProcess } = await import('./server-process.ts');
    if (this.#isClosed || this.#open.has(id)) throw new Error('This channel cannot be opened.');
    if (this.#open.size >= MOST_AT_ONCE)
      throw new Error(`A page may run at most ${MOST_AT_ONCE} servers at once.`);

    const server = new ServerProcess(name, definition);
    this.#open.set(id, server);
    try {
      await server.start({
        onMessage: (message) => unawaited(this.#page().serverMessage.asEvent(id, message)),
        onClose: (reason) => {
          this.#open.delete(id);
          unawaited(this.#page().serverClosed.asEvent(id, reason));
        },
      });
    } catch (error) {
      this.#open.delete(id);
      throw error;
    }
  }

  #end(id: number): void {
    const ending = this.#open.get(id)?.end();
    this.#open.delete(id);
    if (!ending) return;
    this.#ending.add(ending);
    void ending.then(() => this.#ending.delete(ending));
  }
}
