import { log } from '../log.ts';
import type { ServerDefinition } from './servers-file.ts';

/** The stdio servers of this process's `--servers`, and of each `toolwright mcp` that has joined it. */
export class ServerCatalog {
  readonly #paths = new Map<object, string>();

  /** Gives the function that takes it away again. Of two servers with one name, the earlier file's counts. */
  add(path: string): () => void {
    const key = {};
    this.#paths.set(key, path);
    return () => this.#paths.delete(key);
  }

  /** Reads the files anew, so that an edit needs no restart. */
  async read(): Promise<Map<string, ServerDefinition>> {
    const all = new Map<string, ServerDefinition>();
    for (const path of new Set(this.#paths.values())) {
      const { readServersFile } = await import('./servers-file.ts');
      const { servers } = await readServersFile(path).catch((cause: unknown) => {
        // The details may quote the file, of which the page is to learn only the names.
        log((cause as Error).message);
        throw new Error('The file of --servers can no longer be read. The command has printed why.', {
          cause,
        });
      });
      for (const [name, server] of servers) if (!all.has(name)) all.set(name, server);
    }
    return all;
  }
}
