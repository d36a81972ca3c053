import { loadFormats, READ_SERVICES } from '../../app/lazy.ts';
import { causeOf } from '../../app/notices.svelte.ts';
import { readLink } from '../../formats/link/link.ts';
import { fetchFile } from '../../formats/reading/address.ts';
import type { ReadServices } from '../../formats/types.ts';
import { Visitor } from './visitor.svelte.ts';

/** A link runs nothing before Run is pressed, and a tool object is known only once its code has run. */
const WITHOUT_RUNNING: ReadServices = {
  ...READ_SERVICES,
  readDefinitions: () =>
    Promise.resolve({
      ok: false,
      error: {
        kind: 'unavailable',
        message: 'Its code must run to be read, which a link never does. Import its address.',
      },
    }),
};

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
      const file = await fetchFile(this.address, signal);
      if (signal.aborted) return;
      const { tools, problems } = file.ok
        ? await (
            await loadFormats()
          ).readTools(file.value, { ...WITHOUT_RUNNING, address: this.address.href, signal })
        : { tools: [], problems: [file.error] };
      this.file = file.ok ? file.value : undefined;
      this.visitors = tools.map((tool) => new Visitor({ tool }));
      this.problems = problems;
    } catch (error) {
      if (!signal.aborted) this.problems = [causeOf(error)];
    } finally {
      this.#fetching = undefined;
    }
  }

  stopFetching(): void {
    this.#fetching?.abort();
  }
}
