// Brings a project and its folder into agreement. Its caller sees to it that only one sync runs at a time.
import { MANIFEST } from '../../formats/project/layout.ts';
import { FolderStore, type FolderLink, type SyncState, type Synced } from '../../storage/folder-link.ts';
import type { Workspace } from '../workspace.svelte.ts';
import { declareSecrets } from './declare-secrets.ts';
import { Disk } from './disk.ts';
import { FolderReader } from './folder-reader.ts';
import { GeneratedFiles } from './generated-files.ts';
import { fingerprintOf, type Issue } from './issues.ts';
import { draftFrom, keyOf, type FolderItem, type ItemStep, type PageItem } from './items.ts';
import { settled } from './merge.ts';
import { PageReader } from './page-reader.ts';
import { Pass, keptOf } from './pass.ts';
import { Pull } from './pull.ts';
import { push } from './push.ts';

const MOST_PULLS = 5;
const MOST_POSTPONED = 3;

export interface Report {
  issues: Issue[];
  /** The folder's items, as the sync left them. */
  items: FolderItem[];
  others: string[];
  /** Those of the others that a tool would use. */
  withheld: string[];
  /** The page's tools and files that are not the person's own. */
  imported: PageItem[];
  lacksDeclarations: boolean;
  /** False if a side kept changing, so that the page's edits were not written. */
  isComplete: boolean;
}

/** Nothing is synced, in either direction, until its cause is gone. */
export class Paused extends Error {}

export class FolderSync {
  readonly disk: Disk;
  readonly generated: GeneratedFiles;
  readonly #workspace: Workspace;
  readonly #link: FolderLink;
  readonly #store: FolderStore;
  readonly #folder: FolderReader;
  readonly #page: PageReader;
  /** The fingerprints of the steps that the person has allowed in spite of a check. */
  readonly #allowed = new Set<string>();
  #last: Pass | undefined;
  /** The page as it was when all that could be written had been. */
  #pushedPage: string | undefined;
  #postponed = 0;
  #hasNewVariables = false;

  constructor(workspace: Workspace, link: FolderLink) {
    this.#workspace = workspace;
    this.#link = link;
    this.#store = new FolderStore(workspace.connection);
    this.disk = new Disk(link.handle);
    this.generated = new GeneratedFiles(this.disk, this.#store);
    this.#folder = new FolderReader(this.disk);
    this.#page = new PageReader(workspace);
  }

  /** What a sync would do. It changes nothing. */
  async compare(state: SyncState, inPage: PageItem[]): Promise<Pass> {
    const wanted = [...state.items, ...inPage].flatMap(({ kind, id }) => (kind === 'file' ? id : []));
    return new Pass(state, inPage, await this.#folder.read(wanted));
  }

  readPage(): Promise<PageItem[]> {
    return this.#workspace.queue.read(() => this.#page.read());
  }

  async run(): Promise<Report> {
    const first = await this.#pull();
    const known = new Set(first.issues);
    // A checkout may be under way. But one file that never rests, such as a log, must not stop all writing.
    const mayPush = (!first.isStale && first.folder.isAtRest) || ++this.#postponed > MOST_POSTPONED;
    if (mayPush) this.#postponed = 0;
    this.#pushedPage = undefined;
    const hasWritten = mayPush && (await push(this.#workspace, this.#store, this.disk, first, this.#allowed));
    const isComplete = mayPush && !first.wasOvertaken;
    if (isComplete) this.#pushedPage = summaryOf(first.inPage);
    // What was written may use more of the folder's files.
    const last = mayPush && first.isStale ? await this.#pull() : first;
    const ofPush = last === first ? [] : first.issues.filter((issue) => !known.has(issue));

    if (mayPush) {
      const hasWrittenTool = last !== first && first.stepsTo('push').some(({ page }) => page.kind === 'tool');
      await this.generated.renewTypes(last, hasWrittenTool);
      await this.generated.renewName(last, this.#workspace.projects.current?.name);
    }
    // Only along with a change of the person's own, since a checkout must leave the folder as it is.
    const mayDeclare = hasWritten || this.#hasNewVariables;
    this.#hasNewVariables = false;
    if (mayDeclare && (await declareSecrets(this.#workspace, last))) return this.run();

    const { items, others, withheld } = last.folder;
    const { lacksDeclarations } = this.generated;
    const imported = last.steps.flatMap(({ action, page }) =>
      page?.importedFrom && action !== 'none' ? page : [],
    );
    return {
      issues: [...last.issues, ...ofPush],
      items,
      others,
      withheld,
      imported,
      lacksDeclarations,
      isComplete,
    };
  }

  /** Most writes to the page change nothing that the folder holds, such as the values in Try it. */
  async hasPageChanged(): Promise<boolean> {
    return this.#hasNewVariables || summaryOf(await this.readPage()) !== this.#pushedPage;
  }

  /** One may have become a secret. */
  noteVariablesChanged(): void {
    this.#hasNewVariables = true;
  }

  /** The tool's own files in the folder, and those that it uses. Nothing if the last sync did not find it there. */
  pathsOf(toolId: string): string[] | undefined {
    const { page, folder } = this.#last?.steps.find((step) => step.page?.id === toolId) ?? {};
    if (!page || !folder || page.problem) return undefined;
    const { tool, attachedFiles } = draftFrom(page.fields);
    return [MANIFEST, ...folder.files.keys(), ...this.#workspace.files.view.set.usedBy(tool, attachedFiles)];
  }

  allow(step: ItemStep): void {
    this.#allowed.add(fingerprintOf(step));
  }

  /** Keeps the side that loses. The next sync then finds a change on the other side alone. */
  async settle(step: ItemStep<'conflict'>, winner: 'page' | 'folder'): Promise<void> {
    const { page, folder } = step;
    await this.#store.keep([
      winner === 'page' ? keptOf(page.id, folder, 'folder-side') : keptOf(page.id, page, 'page-side'),
    ]);
    await this.#note(settled(step, winner));
  }

  /** Makes one of the folder's other files a file of the project. */
  adopt(path: string): Promise<void> {
    return this.#note({ kind: 'file', id: path, name: path, path, hashes: {}, isGone: true });
  }

  /** Until the folder has nothing more to give. */
  async #pull(): Promise<Pass> {
    for (let count = 1; ; count++) {
      const [state, inPage] = await this.#workspace.queue.read(() =>
        Promise.all([this.#state(), this.#page.read()]),
      );
      if (state.revision !== this.#last?.state.revision) await this.#refreshTab();
      const pass = await this.compare(state, inPage);
      const { manifest } = pass.folder;
      if (!manifest?.ok) {
        for (const item of state.items) pass.noteUnreadable(item);
        await pass.save(this.#store);
        throw new Paused(
          manifest?.error ?? `The folder has no ${MANIFEST}, as on a branch without this project.`,
        );
      }
      // A backup may have been restored while the folder was read.
      await this.#workspace.queue.read(() => this.#state());
      this.#last = pass;
      await new Pull(this.#workspace, this.#store, pass).run(this.#allowed);
      if (!pass.isStale || count === MOST_PULLS) return pass;
    }
  }

  async #note(item: Synced): Promise<void> {
    const state = await this.#state();
    const others = state.items.filter((other) => keyOf(other) !== keyOf(item));
    await this.#store.save({ ...state, items: [...others, item] });
  }

  async #state(): Promise<SyncState> {
    const state = await this.#store.state();
    if (state?.linkId !== this.#link.id) throw new Paused('The folder is no longer linked.');
    return state;
  }

  /** Another tab has synced, and its news may still be on the way. */
  async #refreshTab(): Promise<void> {
    const { files, tools, workbench, library, store } = this.#workspace;
    await Promise.all([
      files.load(),
      ...workbench.opened.map(({ saved }) => tools.open(saved.id)),
      this.#workspace.queue.read(async () =>
        library.apply({ written: await store.summaries(), deleted: [] }),
      ),
    ]);
  }
}

function summaryOf(items: PageItem[]): string {
  return JSON.stringify(
    items.map((item) => [item.id, item.hashes, item.isArchived, item.importedFrom, item.problem]),
  );
}
