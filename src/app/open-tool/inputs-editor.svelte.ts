import { parseArguments } from '../../schema/arguments-text.ts';
import { formatJson, sameJson, without } from '../../schema/json.ts';
import type { TextProblem } from '../../schema/json-text.ts';
import { declaredInputs } from '../../schema/references.ts';
import { rowsFromSchema } from '../../schema/rows/read.ts';
import type { Row } from '../../schema/rows/row.ts';
import { schemaFromRows, type RowProblems } from '../../schema/rows/write.ts';
import { readSchemaText } from '../../schema/schema-text.ts';
import type { JsonObject, Schema } from '../../schema/types.ts';
import type { InstructionMentions } from '../../tool/instruction-mentions.ts';
import type { SavedDraft } from '../store/saved-draft.svelte.ts';
import { RowValues } from './row-values.ts';

/** What was last typed, and the schema that it gave. It is out of date once the tool has another schema. */
interface Typed {
  schema: Schema;
  rows?: Row[];
  removal?: { name: string; before: Row[] };
  text?: string;
  wasConverted?: boolean;
}

/** The input schema, edited as rows or as text. Each view keeps what is being typed in it. */
export class InputsEditor {
  view: 'rows' | 'schema';
  readonly #saved: SavedDraft;
  readonly #rowValues = new RowValues();
  #mentions = $state.raw<InstructionMentions>();
  #typed = $state.raw<Typed>();

  constructor(saved: SavedDraft) {
    this.#saved = saved;
    this.view = $state(saved.draft.unfinished.schemaText === undefined ? 'rows' : 'schema');
  }

  readonly #schema: Schema = $derived.by(() => this.#saved.tool.inputSchema);
  readonly #current = $derived(this.#typed?.schema === this.#schema ? this.#typed : undefined);
  readonly #unfinishedRows = $derived.by(() => this.#saved.draft.unfinished.rows);
  readonly #unfinishedText = $derived.by(() => this.#saved.draft.unfinished.schemaText);

  readonly rows: Row[] = $derived(
    this.#unfinishedRows ?? this.#current?.rows ?? rowsFromSchema(this.#schema),
  );
  readonly rowProblems: RowProblems = $derived(
    this.#unfinishedRows ? schemaFromRows(this.rows, this.#schema).problems : (new Map() as RowProblems),
  );
  readonly text: string = $derived(this.#unfinishedText ?? this.#current?.text ?? formatJson(this.#schema));
  /** Set while the last edit was the removal of a row, which can then be undone. */
  readonly removal: Typed['removal'] = $derived(this.#current?.removal);
  readonly wasConverted: boolean = $derived(this.#current?.wasConverted ?? false);

  readonly textProblem: TextProblem | undefined = $derived.by(() => {
    const read = this.#unfinishedText === undefined ? undefined : readSchemaText(this.#unfinishedText);
    return read && !read.ok ? read.error : undefined;
  });

  /** An AI tool's inputs cannot be edited before its instruction can follow their names. */
  get isReady(): boolean {
    return this.#saved.tool.language !== 'instruction' || this.#mentions !== undefined;
  }

  async prepare(): Promise<void> {
    const { InstructionMentions } = await import('../../tool/instruction-mentions.ts');
    this.#mentions ??= new InstructionMentions();
  }

  setRows(rows: Row[], removed?: string): void {
    const before = this.rows;
    const { schema, problems } = schemaFromRows(rows, this.#schema);
    this.#typed = { schema, rows, removal: removed === undefined ? undefined : { name: removed, before } };
    const argumentsText = this.#changedValues((values) => this.#rowValues.follow(values, before, rows));
    const source =
      this.#mentions?.follow(this.#saved.tool, schema, [before, rows]) ?? this.#saved.tool.source;
    this.#saved.edit(
      { inputSchema: schema, source },
      { rows: problems.size > 0 ? rows : undefined },
      argumentsText,
    );
  }

  /** A paste is shown as converted, and drops the values of inputs that are gone. Typing does neither. */
  setText(text: string, isPaste: boolean): void {
    const read = readSchemaText(text);
    if (!read.ok) return this.#saved.edit({}, { schemaText: text });
    const { schema, wasConverted } = read.value;
    this.replaceSchema(schema, isPaste);
    this.#typed = { schema, text: wasConverted && isPaste ? undefined : text, wasConverted };
  }

  replaceSchema(schema: Schema, dropsValues = true): void {
    const kept = declaredInputs(schema);
    const gone = dropsValues
      ? [...declaredInputs(this.#schema).keys()].filter((name) => !kept.has(name))
      : [];
    const argumentsText = this.#changedValues((values) => without(values, ...gone));
    const source = this.#mentions?.follow(this.#saved.tool, schema) ?? this.#saved.tool.source;
    this.#saved.edit(
      { inputSchema: schema, source },
      { schemaText: undefined, rows: undefined },
      argumentsText,
    );
  }

  discardText(): void {
    this.#saved.edit({}, { schemaText: undefined });
  }

  #changedValues(change: (values: JsonObject) => JsonObject): string {
    const { argumentsText } = this.#saved.draft;
    const values = parseArguments(argumentsText);
    if (!values.ok) return argumentsText;
    const changed = change(values.value);
    return sameJson(changed, values.value) ? argumentsText : formatJson(changed);
  }
}
