import { parseArguments } from '../tool/arguments-text.ts';
import { declaredInputs } from '../tool/inputs.ts';
import type { TextProblem } from '../tool/json-text.ts';
import { formatJson } from '../tool/json.ts';
import { rowsFromSchema } from '../tool/rows/read.ts';
import type { Row } from '../tool/rows/row.ts';
import { schemaFromRows, type RowProblems } from '../tool/rows/write.ts';
import { readSchemaText } from '../tool/schema-text.ts';
import type { Schema } from '../tool/types.ts';
import type { SavedDraft } from './saved-draft.svelte.ts';

/** The input schema, edited as rows or as text. Each view keeps what is being typed in it. */
export class InputsEditor {
  view: 'rows' | 'schema';
  readonly #saved: SavedDraft;
  /** What was last typed, and the schema that it gave. It is out of date once the tool has another schema. */
  #typed = $state.raw<{ schema: Schema; rows?: Row[]; text?: string; wasConverted?: boolean }>();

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
  readonly wasConverted: boolean = $derived(this.#current?.wasConverted ?? false);

  readonly textProblem: TextProblem | undefined = $derived.by(() => {
    const read = this.#unfinishedText === undefined ? undefined : readSchemaText(this.#unfinishedText);
    return read && !read.ok ? read.error : undefined;
  });

  setRows(rows: Row[]): void {
    const { schema, problems } = schemaFromRows(rows, this.#schema);
    this.#typed = { schema, rows };
    const unfinished = { rows: problems.size > 0 ? rows : undefined };
    this.#saved.edit({ inputSchema: schema }, unfinished, this.#argumentsFollowing(schema));
  }

  /** A pasted schema that had to be converted is shown as converted; typing is never rewritten under the cursor. */
  setText(text: string, isPaste: boolean): void {
    const read = readSchemaText(text);
    if (!read.ok) return this.#saved.edit({}, { schemaText: text });
    const { schema, wasConverted } = read.value;
    this.#typed = { schema, text: wasConverted && isPaste ? undefined : text, wasConverted };
    const unfinished = { schemaText: undefined, rows: undefined };
    this.#saved.edit({ inputSchema: schema }, unfinished, this.#argumentsFollowing(schema));
  }

  discardText(): void {
    this.#saved.edit({}, { schemaText: undefined });
  }

  /** The values in Try it follow an input that is renamed, and go with one that is removed. */
  #argumentsFollowing(schema: Schema): string {
    const { argumentsText } = this.#saved.draft;
    const [before, after] = [declaredInputs(this.#schema), declaredInputs(schema)];
    const gone = [...before.keys()].filter((name) => !after.has(name));
    const values = gone.length > 0 ? parseArguments(argumentsText) : undefined;
    if (!values?.ok) return argumentsText;

    const added = [...after.keys()].filter((name) => !before.has(name));
    const newName = gone.length === 1 && added.length === 1 ? added[0] : undefined;
    const entries = Object.entries(values.value).flatMap(([name, value]) => {
      if (!gone.includes(name)) return [[name, value] as const];
      return newName === undefined ? [] : [[newName, value] as const];
    });
    return formatJson(Object.fromEntries(entries));
  }
}
