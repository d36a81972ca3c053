import { causeOf } from '../../app/notices.svelte.ts';
import * as manage from '../../call/packages/manage.ts';
import { DEFAULT_ADDRESSES, type Addresses } from '../../call/packages/registries.ts';

/** Where packages come from, and which are kept in this browser. */
export class Packages {
  holdings = $state.raw<manage.Holdings>();
  /** Each source's address as typed. Empty for the default. */
  readonly typed = $state<Addresses>({ npm: '', list: '', index: '' });
  readonly addressProblems = $state<Partial<Addresses>>({});
  /** One for each of the files last picked that was refused. */
  fileProblems = $state.raw<string[]>([]);

  async load(): Promise<void> {
    const { addresses } = await this.#refresh();
    for (const source of ['npm', 'list', 'index'] as const)
      this.typed[source] = addresses[source] === DEFAULT_ADDRESSES[source] ? '' : addresses[source];
  }

  /** An address that is not valid leaves the last valid one in use. A valid one is shown as it will be used. */
  async saveAddress(source: keyof Addresses): Promise<void> {
    const text = this.typed[source];
    try {
      const { [source]: address = '' } = await manage.setAddresses({ [source]: text.trim() });
      if (this.typed[source] === text) this.typed[source] = address;
      this.addressProblems[source] = undefined;
    } catch (error) {
      this.addressProblems[source] = causeOf(error);
    }
  }

  async add(files: File[]): Promise<void> {
    const problems: string[] = [];
    for (const file of files)
      await manage.addWheel(file).catch((error: unknown) => problems.push(causeOf(error)));
    this.fileProblems = problems;
    await this.#refresh();
  }

  async remove(name: string): Promise<void> {
    await manage.removeWheel(name);
    await this.#refresh();
  }

  async removeDownloads(): Promise<void> {
    await manage.removeDownloads();
    await this.#refresh();
  }

  async #refresh(): Promise<manage.Holdings> {
    return (this.holdings = await manage.readHoldings());
  }
}
