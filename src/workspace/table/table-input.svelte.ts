import { readTableFile } from '../../tool/table/file.ts';
import { readTable } from '../../tool/table/read.ts';
import type { Layout, Table } from '../../tool/table/types.ts';
import type { Attempt } from '../../tool/types.ts';

/** A table as the person gives it: pasted, typed or from a file. */
export class TableInput {
  text = $state('');
  fileName = $state<string>();
  /** Why the latest file was not taken. The table before it stays. */
  fileProblem = $state<string>();
  /** What the person has set against what was found. */
  layout = $state.raw<Partial<Layout>>({});
  readonly #expected: () => string[];
  readonly #onReplace: () => void;

  /** `expected` gives the column names that are hoped for. */
  constructor(expected: () => string[], onReplace: () => void = () => undefined) {
    this.#expected = expected;
    this.#onReplace = onReplace;
  }

  readonly reading: Attempt<Table, string> | undefined = $derived.by(() =>
    this.text.trim() ? readTable(this.text, { ...this.layout, expected: this.#expected() }) : undefined,
  );

  get table(): Table | undefined {
    return this.reading?.ok ? this.reading.value : undefined;
  }

  /** Takes another table, to which the choices made for the last one do not apply. */
  replace(text: string, fileName?: string): void {
    this.text = text;
    this.fileName = fileName;
    this.fileProblem = undefined;
    this.layout = {};
    this.#onReplace();
  }

  async readFiles([file, ...others]: File[]): Promise<void> {
    if (!file) return;
    if (others.length > 0) return void (this.fileProblem = 'Give one file at a time.');
    const text = await readTableFile(file);
    if (text.ok) this.replace(text.value, file.name);
    else this.fileProblem = text.error;
  }
}
