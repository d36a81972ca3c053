import { Connection, type Damage, type Queue, type TableName } from '../../storage/connection.ts';
import { openDatabase, openMemoryDatabase } from '../../storage/database.ts';
import { storageNameOf } from '../../storage/names.ts';
import { PAGE_PROJECT } from '../../storage/page-project.ts';
import { countOf } from '../notices.svelte.ts';

const PROBLEMS = {
  blocked: 'This browser is blocking storage, so your tools last only until you close this tab.',
  unopened:
    'The browser could not open your tools, perhaps for lack of disk space. They are left untouched: reload to try again. What you make here lasts only until you close this tab.',
  newer:
    'Your tools were saved by a newer Toolwright, and are left untouched. Reload to get it. What you make here lasts only until you close this tab.',
  outdated: 'Toolwright was updated in another tab, so this one can no longer save. Reload it.',
  lost: 'The browser has closed or cleared the storage, so nothing more can be saved. Download the tools that are still open, then reload.',
};

const NOUNS: Record<TableName, string> = {
  tools: 'tool',
  summaries: 'tool',
  versions: 'version',
  files: 'file',
  contents: 'file of a version',
  variables: 'variable',
  memory: 'memory store',
  traces: 'trace',
  traceSummaries: 'trace',
  chats: 'conversation',
  procedures: 'procedure',
  suites: 'suite',
  evaluations: 'evaluation',
  facts: 'Try it session',
};

/** Opens the storage, and knows what is wrong with it. */
export class StorageHealth {
  /** The damaged records that reads have met so far. */
  damage = $state.raw<Damage[]>([]);
  /** The database is new, though this browser has been here before. */
  wasEvicted = $state(false);
  #problem = $state<keyof typeof PROBLEMS>();
  readonly #damageByKey = new Map<string, Damage>();

  get problem(): string | undefined {
    return this.#problem && PROBLEMS[this.#problem];
  }

  get isInMemory(): boolean {
    return this.#problem === 'blocked' || this.#problem === 'unopened' || this.#problem === 'newer';
  }

  /** The tools that are open may be the only copies. */
  get isLost(): boolean {
    return this.#problem === 'lost';
  }

  get mayPassOnReload(): boolean {
    return this.#problem !== 'blocked';
  }

  /** Such as "1 tool, 2 traces". */
  get damageInWords(): string {
    const nouns = this.damage.map(({ table }) => NOUNS[table]);
    return [...new Set(nouns)]
      .map((noun) => countOf(nouns.filter((other) => other === noun).length, noun))
      .join(', ');
  }

  isDamagedTool(id: string | undefined): boolean {
    return this.damage.some(({ table, key }) => table === 'tools' && key === id);
  }

  forgetDamage(): void {
    this.#damageByKey.clear();
    this.damage = [];
  }

  async open(queue: Queue): Promise<Connection> {
    const connection = await this.#connect(queue);
    connection.onDamage = (damage) => {
      this.#damageByKey.set(JSON.stringify([damage.table, damage.key]), damage);
      this.damage = [...this.#damageByKey.values()];
    };
    return connection;
  }

  async #connect(queue: Queue): Promise<Connection> {
    try {
      const name = storageNameOf(PAGE_PROJECT);
      const database = await openDatabase(name, { onClosed: (cause) => (this.#problem = cause) });
      return new Connection(database, queue, new BroadcastChannel(name));
    } catch (error) {
      this.#problem = whyNotOpen(error);
      return new Connection(await openMemoryDatabase(), queue);
    }
  }
}

function whyNotOpen(error: unknown): keyof typeof PROBLEMS {
  const { name } = error as Error;
  if (name === 'VersionError') return 'newer';
  return ['QuotaExceededError', 'UnknownError', 'AbortError'].includes(name) ? 'unopened' : 'blocked';
}
