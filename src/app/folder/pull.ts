// The folder's changes, made in the page. What they remove or replace is kept first.
import { withKeysFrom } from '../../schema/json.ts';
import type { FolderStore, ItemKind } from '../../storage/folder-link.ts';
import { newId } from '../../storage/records.ts';
import { freeName } from '../../tool/name.ts';
import { listOf } from '../notices.svelte.ts';
import type { Workspace } from '../workspace.svelte.ts';
import { doubtAbout } from './checks.ts';
import { followPulled } from './follow.ts';
import { fingerprintOf, issueOf } from './issues.ts';
import { draftFrom, shownText, type ItemStep, type PageItem } from './items.ts';
import { pulledInto, syncedWith } from './merge.ts';
import { additionOf, changeFiles, editTool, fileChange, pullTool, putDocument } from './page-writer.ts';
import { discardReturned, keptOf, type Pass } from './pass.ts';

type Incoming = ItemStep<'pull' | 'remove-from-page'>;

export class Pull {
  readonly #workspace: Workspace;
  readonly #store: FolderStore;
  readonly #pass: Pass;
  readonly #done: Incoming[] = [];

  constructor(workspace: Workspace, store: FolderStore, pass: Pass) {
    this.#workspace = workspace;
    this.#store = store;
    this.#pass = pass;
  }

  /** `allowed` has the fingerprints of what the person wants although it looks half written. */
  async run(allowed: Set<string>): Promise<void> {
    const pass = this.#pass;
    for (const { page, folder } of pass.stepsTo('agree')) pass.note(syncedWith(page.id, folder));
    for (const { base, fields } of pass.stepsTo('conflict'))
      if (base) pass.note({ ...base, inConflict: fields });
    for (const { base } of pass.stepsTo('forget')) pass.forget(base);
    for (const { base, folder } of pass.stepsTo('wait')) if (folder?.problem) pass.noteUnreadable(base);
    const steps: Incoming[] = pass.stepsTo('remove-from-page');
    for (const step of pass.stepsTo('pull')) {
      const doubt = !allowed.has(fingerprintOf(step)) && (await doubtAbout(step));
      if (!doubt) steps.push(step);
      else {
        pass.issues.push(issueOf('doubtful', step, doubt));
        pass.noteUnreadable(step.base);
      }
    }
    const earlierFiles = this.#workspace.files.view;
    const ofKind = (...kinds: ItemKind[]): Incoming[] => steps.filter((step) => kinds.includes(kindOf(step)));
    try {
      await this.#keep(steps);
      // Tools before files, so that each history gets the files that its draft had.
      await this.#tools(ofKind('tool'));
      await this.#files(ofKind('file'));
      await this.#documents(ofKind('suite', 'procedure'));
      await this.#relinkDocuments();
    } finally {
      await pass.save(this.#store);
    }
    this.#tell();
    await this.#workspace.attempt('read the code', () =>
      followPulled(this.#workspace, this.#done, earlierFiles),
    );
  }

  /** A tool's replaced draft goes to its history instead. */
  async #keep(steps: Incoming[]): Promise<void> {
    const { view } = this.#workspace.files;
    const kept = steps.flatMap(({ action, page }) => {
      if (!page) return [];
      if (page.kind !== 'tool') return keptOf(page.id, page, action === 'pull' ? 'replaced' : 'removed');
      const { tool, attachedFiles } = draftFrom(page.fields);
      return action === 'pull'
        ? []
        : { ...keptOf(page.id, page, 'removed'), uses: view.set.usedBy(tool, attachedFiles) };
    });
    await this.#store.keep(kept);
  }

  async #tools(steps: Incoming[]): Promise<void> {
    const workspace = this.#workspace;
    const added: ItemStep<'pull'>[] = [];
    for (const step of steps) {
      const { page, base, fields } = step;
      if (step.action === 'remove-from-page') {
        await this.#make(step, step.page.id, () =>
          editTool(workspace, step.page.id, (saved) => saved.setArchived(true)),
        );
      } else if (page?.isArchived && !base && fields.length > 0) {
        if (await this.#pass.attempt(step, () => this.#setAside(page))) added.push(step);
      } else if (page) {
        const unarchives = !base || (!!base.isGone && !base.wasArchived);
        await this.#make(step, page.id, () => pullTool(workspace, page, step.folder, fields, unarchives));
      } else added.push(step);
    }
    const additions = added
      .filter(({ folder }) => workspace.library.idNamed(folder.name) === undefined)
      .map(({ folder }) => additionOf(folder.fields, { kind: 'written' }, 'skip'));
    const written = additions.length > 0 ? await workspace.store.add(additions) : [];
    const ids = new Map(written.map(({ id, draft }) => [draft.tool.name, id]));
    for (const step of added) {
      const { name } = step.folder;
      await this.#make(step, ids.get(name) ?? '', () => {
        if (!ids.delete(name))
          throw new Error(`Another tool is named ${name}. Give one of them another name.`);
      });
    }
  }

  /** An archived tool gives its name up to the folder's, which may be another tool altogether. */
  #setAside({ id, name }: PageItem): Promise<void> {
    const isTaken = (other: string): boolean =>
      this.#workspace.library.idNamed(other) !== undefined ||
      this.#pass.folder.items.some((item) => item.name === other);
    return editTool(this.#workspace, id, (saved) => saved.edit({ name: freeName(name, isTaken) }));
  }

  async #files(steps: Incoming[]): Promise<void> {
    if (steps.length === 0) return;
    const pathOf = ({ page, folder }: Incoming): string => page?.id ?? folder?.path ?? '';
    const refused = await changeFiles(
      this.#workspace,
      steps.map((step) => fileChange(pathOf(step), step.page, step.folder)),
    );
    for (const step of steps) {
      const error = refused.get(pathOf(step));
      await this.#make(step, pathOf(step), () => error && Promise.reject(error));
    }
  }

  async #documents(steps: Incoming[]): Promise<void> {
    for (const step of steps) {
      const { base, page, folder, fields } = step;
      // A suite that returns has its old id, by which its evaluations find it.
      const old = page ?? { kind: kindOf(step), id: base?.id ?? newId() };
      const [kept] = page ? [] : await this.#store.kept(old);
      const merged = folder && withKeysFrom(page?.fields ?? {}, folder.fields, fields);
      await this.#make(step, old.id, () => putDocument(this.#workspace, old, merged, kept?.plan));
    }
  }

  /** By the names that they have in the folder. If they followed a renamed tool, a checkout would be written over. */
  async #relinkDocuments(): Promise<void> {
    const names = this.#done.flatMap(({ base, page, folder, fields }) =>
      page?.kind === 'tool' && folder && (!base || fields.includes('name')) ? [page.name, folder.name] : [],
    );
    for (const step of this.#pass.stepsTo('agree')) {
      const { page, folder } = step;
      if (page.document && names.some((name) => shownText(page).includes(name)))
        await this.#pass.attempt(step, () => putDocument(this.#workspace, page, folder.fields));
    }
  }

  async #make(step: Incoming, id: string, work: () => unknown): Promise<void> {
    const pass = this.#pass;
    if (!(await pass.attempt(step, work))) return;
    this.#done.push(step);
    if (step.action === 'remove-from-page')
      return pass.note({ ...step.base, isGone: true, wasArchived: step.page.isArchived });
    if (step.base?.id !== id) pass.forget(step.base);
    pass.note(pulledInto(id, step));
    if (step.base?.isGone) await discardReturned(this.#store, id, step.folder);
  }

  #tell(): void {
    const names = this.#done.flatMap((step) => (step.action === 'remove-from-page' ? step.page.name : []));
    if (names.length > 0)
      this.#workspace.notices.tell(
        `The folder no longer has ${listOf(names)}. The project's Folder tab can restore what was removed.`,
      );
  }
}

function kindOf(step: Incoming): ItemKind {
  return step.action === 'pull' ? step.folder.kind : step.page.kind;
}
