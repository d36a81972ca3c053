import { forget, remember } from '../../storage/journal.ts';
import { isSameCode, newId, noGrants, sameStamp, statusOf, versionInDraft } from '../../storage/records.ts';
import type { Grants, Provenance, Status, StoredTool } from '../../storage/records.ts';
import type { Edit, ToolStore } from '../../storage/tool-store.ts';
import { withNameUnfinished, type Draft, type Unfinished } from '../../tool/draft.ts';
import type { Tool } from '../../tool/types.ts';
import { causeOf } from '../notices.svelte.ts';

export type SaveState =
  | { status: 'saved' | 'saving' }
  | { status: 'failed'; cause: string }
  /** Someone else changed or deleted the tool. Nothing is saved until the person chooses. */
  | { status: 'conflict'; theirs: StoredTool }
  | { status: 'deleted' };

/** One tool's draft, kept in step with the database: every edit goes there, and others' edits come here. */
export class SavedDraft {
  readonly id: string;
  state = $state.raw<SaveState>({ status: 'saved' });
  #draft: Draft;
  #stored: StoredTool;
  /** The latest approval, while it is being written. */
  #approval = $state.raw<{ seen: Tool; grants: Grants }>();
  readonly #store: ToolStore;
  /** New after each outside change, so that "the last write was mine" always means "and I saw all before it". */
  #writer = newId();
  #edits = 0;
  #savedEdits = 0;
  #isJournaled = true;
  #writing: Promise<void> | undefined;

  constructor(stored: StoredTool, store: ToolStore) {
    this.id = stored.id;
    this.#draft = $state.raw(stored.draft);
    this.#stored = $state.raw(stored);
    this.#store = store;
  }

  get draft(): Draft {
    return this.#draft;
  }

  get tool(): Tool {
    return this.#draft.tool;
  }

  get provenance(): Provenance {
    return this.#stored.provenance;
  }

  /** A choice counts before it is stored, so that the next run or choice does not start from the one before. */
  get grants(): Grants {
    const approval = this.#approval;
    return approval && isSameCode(approval.seen, this.tool) ? approval.grants : this.#stored.grants;
  }

  get status(): Status {
    return statusOf(this.#stored);
  }

  get latestVersion(): number | undefined {
    return this.#stored.published?.number;
  }

  /** The latest version's number, unless the draft has unpublished changes. */
  readonly versionInDraft: number | undefined = $derived.by(() =>
    versionInDraft({ published: this.#stored.published, draft: this.#draft }),
  );

  get hasUnsavedEdits(): boolean {
    return this.#edits > this.#savedEdits;
  }

  /** Closing the tab now would lose something. */
  get isAtRisk(): boolean {
    return this.hasUnsavedEdits && !this.#isJournaled;
  }

  edit(tool: Partial<Tool>, unfinished: Unfinished = {}, argumentsText = this.#draft.argumentsText): void {
    const old = this.#draft;
    this.#draft = {
      tool: defined({ ...old.tool, ...tool }),
      unfinished: defined({ ...old.unfinished, ...unfinished }),
      argumentsText,
    };
    this.#edits++;
    this.#isJournaled = remember({ ...this.#currentEdit(), provenance: this.provenance });
    if (this.state.status !== 'conflict' && this.state.status !== 'deleted') void this.save();
  }

  /** Resolves when all edits so far are saved, or cannot be. Edits made during one write share the next. */
  save(): Promise<void> {
    return (this.#writing ??= this.#writeAll().finally(() => (this.#writing = undefined)));
  }

  /** Resolves when no write is under way. */
  async settled(): Promise<void> {
    await this.#writing;
  }

  async setArchived(isArchived: boolean): Promise<void> {
    await this.#store.setArchived(this.id, isArchived);
    await this.refresh();
  }

  /** `seen` is the tool that the person was looking at. */
  async approve(seen: Tool, grants: Grants): Promise<void> {
    const approval = (this.#approval = { seen, grants });
    try {
      await this.#writing;
      await this.#store.approve(this.id, seen, grants);
      await this.refresh();
    } finally {
      if (this.#approval === approval) this.#approval = undefined;
    }
  }

  /** Puts a whole tool in the draft's place. The name stays, since another tool may have the old one by now. */
  async replace(tool: Tool): Promise<void> {
    await this.#endApprovalUnlessSame(this.tool, tool);
    const cleared = (fields: object): object =>
      Object.fromEntries(Object.keys(fields).map((key) => [key, undefined]));
    this.edit({ ...cleared(this.tool), ...tool, name: this.tool.name }, cleared(this.#draft.unfinished));
  }

  /** Looks at what the database holds now. */
  async refresh(): Promise<void> {
    // A write that is under way finds any conflict by itself.
    await this.#writing;
    const stored = await this.#store.get(this.id);
    if (this.#writing) return this.refresh();
    if (!stored) this.state = { status: 'deleted' };
    else if (sameStamp(stored.stamp, this.#stored.stamp) || stored.stamp.writer === this.#writer)
      this.#stored = stored;
    else if (this.hasUnsavedEdits) this.state = { status: 'conflict', theirs: stored };
    else this.adopt(stored);
  }

  /** Drops the unsaved edits for what someone else wrote. */
  adopt(stored: StoredTool): void {
    this.discardEdits();
    this.#writer = newId();
    this.#stored = stored;
    this.#draft = stored.draft;
    this.state = { status: 'saved' };
  }

  /** Saves the edits over what someone else wrote. */
  async overwrite(theirs: StoredTool): Promise<void> {
    await this.#endApprovalUnlessSame(theirs.draft.tool, this.tool);
    this.#stored = theirs;
    return this.save();
  }

  discardEdits(): void {
    this.#savedEdits = this.#edits;
    forget(this.#writer);
  }

  /** An old version, or this tab's copy, may be outside code that the person never approved. */
  async #endApprovalUnlessSame(stored: Tool, next: Tool): Promise<void> {
    await this.#writing;
    if (!isSameCode(stored, next)) await this.#store.approve(this.id, stored, noGrants());
  }

  #currentEdit(): Edit {
    return {
      id: this.id,
      draft: this.#draft,
      base: this.#stored.stamp,
      stamp: { writer: this.#writer, edit: this.#edits },
    };
  }

  async #writeAll(): Promise<void> {
    // After a failure the warning stays up until a write has really succeeded.
    if (this.state.status !== 'failed') this.state = { status: 'saving' };
    try {
      while (this.hasUnsavedEdits) {
        const edit = this.#currentEdit();
        const result = await this.#store.saveEdit(edit);
        if (result.status === 'deleted') return void (this.state = result);
        if (result.status === 'conflict')
          return void (this.state = { status: 'conflict', theirs: result.stored });
        if (result.status === 'name-taken')
          this.#draft = withNameUnfinished(this.#draft, result.stored.draft.tool.name);
        this.#stored = result.stored;
        this.#savedEdits = edit.stamp.edit;
      }
      forget(this.#writer);
      this.state = { status: 'saved' };
    } catch (error) {
      this.state = { status: 'failed', cause: causeOf(error) };
    }
  }
}

function defined<Fields extends object>(fields: Fields): Fields {
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined)) as Fields;
}
