import { withoutUndefined } from '../../schema/json.ts';
import { newId, noGrants, statusOf, versionInDraft } from '../../storage/records.ts';
import type { Grants, Provenance, Status, StoredTool } from '../../storage/records.ts';
import type { Draft, Unfinished } from '../../tool/draft.ts';
import { isSameCode } from '../../tool/traits.ts';
import type { Tool } from '../../tool/types.ts';
import type { Entry } from './entry.svelte.ts';

export type SaveState = 'saved' | 'saving' | 'failed' | 'conflict' | 'deleted';

/** One tool as it is now, and the edits that can be made to it. Each shows at once and is saved behind it. */
export class SavedDraft {
  readonly id: string;
  readonly #entry: Entry<StoredTool>;
  #isClosed = false;

  constructor(entry: Entry<StoredTool>) {
    this.id = entry.key;
    this.#entry = entry;
  }

  readonly draft: Draft = $derived.by(() => this.#record.draft);
  readonly tool: Tool = $derived(this.draft.tool);
  /** The latest version's number, unless the draft has unpublished changes. */
  readonly versionInDraft: number | undefined = $derived.by(() => versionInDraft(this.#record));

  get provenance(): Provenance {
    return this.#record.provenance;
  }

  get grants(): Grants {
    return this.#record.grants;
  }

  get status(): Status {
    return statusOf(this.#record);
  }

  get latestVersion(): number | undefined {
    return this.#record.published?.number;
  }

  get state(): SaveState {
    const { conflict, error, edit } = this.#entry;
    if (conflict) return conflict === 'changed' ? 'conflict' : 'deleted';
    if (error !== undefined) return 'failed';
    return edit ? 'saving' : 'saved';
  }

  get hasUnsavedEdits(): boolean {
    return this.#entry.edit !== undefined;
  }

  edit(tool: Partial<Tool>, unfinished: Unfinished = {}, argumentsText = this.draft.argumentsText): void {
    this.#setDraft({
      tool: withoutUndefined({ ...this.tool, ...tool }),
      unfinished: withoutUndefined({ ...this.draft.unfinished, ...unfinished }),
      argumentsText,
    });
  }

  setArchived(isArchived: boolean): void {
    this.#change({ isArchived });
  }

  /** `seen` is the tool that the person was looking at. */
  approve(seen: Tool, grants: Grants): void {
    if (!isSameCode(seen, this.tool)) throw new Error('The code has changed meanwhile.');
    this.#change({ grants });
  }

  /** Puts a whole tool in the draft's place. The name stays, since another tool may have the old one by now. */
  replace(tool: Tool): void {
    this.#setDraft({ ...this.draft, tool: { ...tool, name: this.tool.name }, unfinished: {} }, this.tool);
  }

  /** Ends a conflict by saving this tab's draft over the other. */
  keepMine(): void {
    const { draft } = this;
    const theirs = this.#entry.stored;
    this.#entry.change({ draft }, theirs);
    this.#setDraft(draft, theirs?.draft.tool);
  }

  /** In a conflict, this takes the other side's tool. */
  discardEdits(): void {
    this.#entry.discard();
  }

  /** Takes no more edits, so that work which ends later, such as a run, does not bring back a tool that is gone. */
  close(): void {
    this.#isClosed = true;
  }

  /** A tool's entry is never emptied: one that is deleted elsewhere stays, in conflict. */
  get #record(): StoredTool {
    return this.#entry.value as StoredTool;
  }

  /** An old version, or this tab's copy, may be outside code that the person never approved. */
  #setDraft(draft: Draft, replaced = draft.tool): void {
    // Unsaved edits in a row have one writer, so that each builds on the one before whoever saves it.
    const { writer, edit } = this.#entry.edit?.patch?.stamp ?? { writer: newId(), edit: 0 };
    const endsApproval = !isSameCode(replaced, draft.tool);
    this.#change({ draft, stamp: { writer, edit: edit + 1 }, ...(endsApproval && { grants: noGrants() }) });
  }

  #change(fields: Partial<StoredTool>): void {
    if (!this.#isClosed) void this.#entry.change(fields).save();
  }
}
