import { Connection } from '../storage/connection.ts';
import { openDatabase, openMemoryDatabase } from '../storage/database.ts';
import { SITE_NAME } from '../storage/site-name.ts';

const PROBLEMS = {
  blocked: 'This browser is blocking storage, so your tools last only until you close this tab.',
  newer:
    'Your tools were saved by a newer Toolwright, and are left untouched. Reload to get it. What you make here lasts only until you close this tab.',
  outdated: 'Toolwright was updated in another tab, so this one can no longer save. Reload it.',
  lost: 'The browser closed the storage, so nothing more can be saved. Reload the page.',
};

/** Opens the storage, and knows what is wrong with it as a whole. */
export class StorageHealth {
  #problem = $state<keyof typeof PROBLEMS>();

  get problem(): string | undefined {
    return this.#problem && PROBLEMS[this.#problem];
  }

  get isInMemory(): boolean {
    return this.#problem === 'blocked' || this.#problem === 'newer';
  }

  async open(): Promise<Connection> {
    try {
      const database = await openDatabase(SITE_NAME, { onClosed: (cause) => (this.#problem = cause) });
      return new Connection(database, new BroadcastChannel(SITE_NAME));
    } catch (error) {
      this.#problem = error instanceof DOMException && error.name === 'VersionError' ? 'newer' : 'blocked';
      return new Connection(await openMemoryDatabase());
    }
  }
}
