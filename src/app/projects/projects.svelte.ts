import { FIRST_PROJECT } from '../../storage/names.ts';
import { PAGE_PROJECT, isBareVisit, projectHref, rememberPageProject } from '../../storage/page-project.ts';
import { FIRST, PROJECT_LIST, readProjects, type Project } from '../../storage/project-list.ts';

/** The URL names a project that is not here. */
export class MissingProject extends Error {
  /** Opens one that is. */
  readonly href: string;

  constructor(href: string) {
    super(
      'It was deleted, or the URL came from someone else. Ask them for a share link or an exported file.',
    );
    this.href = href;
  }
}

/** The list of projects, and the one that this page has open. */
export class Projects {
  readonly id = PAGE_PROJECT;
  /** Oldest first. */
  all = $state.raw<Project[]>([]);
  #channel: BroadcastChannel | undefined;

  /** Throws a `MissingProject`. Where the list cannot be read, the page has one project, as it has without storage. */
  async open(): Promise<void> {
    this.all = await readProjects().catch(() => [{ ...FIRST, id: this.id }]);
    if (this.all.some(({ id }) => id === this.id)) return rememberPageProject();
    const href = projectHref(
      this.all[0]?.id ?? FIRST_PROJECT,
      this.id === FIRST_PROJECT ? location.hash : undefined,
    );
    if (!isBareVisit && this.id !== FIRST_PROJECT) throw new MissingProject(href);
    // This URL named no project, so any will do.
    location.replace(href);
    if (isBareVisit && this.all[0]?.id === FIRST_PROJECT) location.reload();
    return new Promise(() => undefined);
  }

  /** Keeps the list up to date until `closed` aborts. */
  follow(closed: AbortSignal): void {
    const channel = (this.#channel = new BroadcastChannel(PROJECT_LIST));
    channel.addEventListener('message', () => void this.#read().catch(() => undefined));
    closed.addEventListener('abort', () => channel.close());
  }

  /** Absent once another tab has deleted it. */
  get current(): Project | undefined {
    return this.all.find(({ id }) => id === this.id);
  }

  get name(): string {
    return this.current?.name ?? 'Deleted project';
  }

  /** For after a write to the list. */
  async announce(): Promise<void> {
    this.#channel?.postMessage(null);
    await this.#read();
  }

  async #read(): Promise<void> {
    this.all = await readProjects();
  }
}
