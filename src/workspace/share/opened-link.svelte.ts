import { fetchToolFile } from '../../formats/link/hosted.ts';
import { readLink } from '../../formats/link/link.ts';
import { readToolFile } from '../lazy.ts';
import { causeOf } from '../notices.svelte.ts';
import { Visitor } from './visitor.svelte.ts';

/** What the share link in the address bar holds. */
export class OpenedLink {
  visitors = $state.raw<Visitor[]>([]);
  problems = $state.raw<string[]>([]);
  /** Of a hosted file. It is fetched only when the reader asks, since the link's author chose the host. */
  address = $state.raw<URL>();
  /** The hosted file, once it is fetched. */
  file = $state.raw<File>();
  #fetching = $state.raw<AbortController>();

  constructor(hash: string) {
    void readLink(hash).then((link) => {
      if (!link.ok) this.problems = [link.error];
      else if ('address' in link.value) this.address = link.value.address;
      else this.visitors = [new Visitor(link.value)];
    });
  }

  get isFetching(): boolean {
    return this.#fetching !== undefined;
  }

  async fetch(): Promise<void> {
    if (!this.address) return;
    const { signal } = (this.#fetching = new AbortController());
    this.problems = [];
    try {
      const file = await fetchToolFile(this.address, signal);
      if (signal.aborted) return;
      const { tools, problems } = file.ok
        ? await readToolFile(file.value)
        : { tools: [], problems: [file.error] };
      this.file = file.ok ? file.value : undefined;
      this.visitors = tools.map((tool) => new Visitor({ tool }));
      this.problems = problems;
    } catch (error) {
      this.problems = [causeOf(error)];
    } finally {
      this.#fetching = undefined;
    }
  }

  stopFetching(): void {
    this.#fetching?.abort();
  }
}
