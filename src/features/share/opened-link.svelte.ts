import { loadFormats, READ_SERVICES } from '../../app/lazy.ts';
import { Task } from '../../app/task.svelte.ts';
import { readLink } from '../../formats/link/link.ts';
import { fetchFile } from '../../formats/reading/address.ts';
import type { ProjectParts, ReadResult, ReadServices } from '../../formats/types.ts';
import { Visitor } from './visitor.svelte.ts';

/** A link runs nothing before Run is pressed, and a tool object is known only once its code has run. */
const WITHOUT_RUNNING: ReadServices = {
  ...READ_SERVICES,
  previewDefinitions: () =>
    Promise.resolve({
      ok: false,
      error: {
        kind: 'unavailable',
        message: 'Its code must run to be read, which a link never does. Import its URL.',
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
  /** What came beside the tools, if they are a whole project. */
  project = $state.raw<ProjectParts>();
  readonly fetching = new Task();

  constructor(hash: string) {
    void readLink(hash).then((link) => {
      if (!link.ok) this.problems = [link.error];
      else if ('address' in link.value) this.address = link.value.address;
      else if ('tools' in link.value) this.#show(link.value);
      else this.visitors = [new Visitor(link.value)];
    });
  }

  fetch(): Promise<void> {
    const { address } = this;
    this.problems = [];
    return this.fetching.restart(async (signal) => {
      if (!address) return;
      const file = await fetchFile(address, signal);
      const { readTools } = await loadFormats();
      const read = file.ok
        ? await readTools(file.value, { ...WITHOUT_RUNNING, address: address.href, signal })
        : { tools: [], problems: [file.error] };
      if (signal.aborted) return;
      this.file = file.ok ? file.value : undefined;
      this.#show(read);
    });
  }

  /** For the Import dialog. */
  async toFile(): Promise<File> {
    const tools = this.visitors.map(({ tool }) => tool);
    return this.file ?? (await loadFormats()).writeTools(tools, 'toolwright', { project: this.project });
  }

  #show({ tools, problems, project }: ReadResult): void {
    this.visitors = tools.map((tool) => new Visitor({ tool }));
    this.problems = problems;
    this.project = project;
  }
}
