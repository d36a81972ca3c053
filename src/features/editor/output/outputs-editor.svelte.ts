import type { SavedDraft } from '../../../app/store/saved-draft.svelte.ts';
import { rowsFromSchema } from '../../../schema/rows/read.ts';
import type { Row } from '../../../schema/rows/row.ts';
import { schemaFromRows, type RowProblems } from '../../../schema/rows/write.ts';
import type { Schema } from '../../../schema/types.ts';
import { answerSchema } from '../../../tool/instruction.ts';

/** An AI tool's outputs, edited as rows like its inputs. */
export class OutputsEditor {
  readonly #saved: SavedDraft;
  /** It is out of date once the tool has another schema. */
  #typed = $state.raw<{ schema: Schema; rows: Row[]; removal?: { name: string; before: Row[] } }>();

  constructor(saved: SavedDraft) {
    this.#saved = saved;
  }

  readonly #schema = $derived.by(() => answerSchema(this.#saved.tool));
  readonly #current = $derived.by(() =>
    this.#typed?.schema === this.#saved.tool.outputSchema ? this.#typed : undefined,
  );
  readonly rows: Row[] = $derived.by(
    () => this.#saved.draft.unfinished.outputRows ?? this.#current?.rows ?? rowsFromSchema(this.#schema),
  );
  readonly problems: RowProblems = $derived(schemaFromRows(this.rows, this.#schema).problems);
  /** Set while the last edit was the removal of a row, which can then be undone. */
  readonly removal = $derived(this.#current?.removal);

  setRows(rows: Row[], removed?: string): void {
    const { schema: written, problems } = schemaFromRows(rows, this.#schema);
    // With no list at all, every output would be required.
    const schema = { ...written, required: written.required ?? [] };
    this.#typed = { schema, rows, removal: removed ? { name: removed, before: this.rows } : undefined };
    this.#saved.edit({ outputSchema: schema }, { outputRows: problems.size > 0 ? rows : undefined });
  }
}
