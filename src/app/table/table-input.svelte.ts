import type { Result } from '../../schema/types.ts';
import { decodeText } from '../../text/decode.ts';
import { ENCODINGS, readTableFile, type Encoding, type TableFile } from '../../text/table/file.ts';
import { findSheet } from '../../text/table/layout.ts';
import { readSheet, readTable } from '../../text/table/read.ts';
import type { Layout, Sheet, Table } from '../../text/table/types.ts';

/** A file of text, kept so that it can be read in another encoding. */
interface TextFile {
  file: TableFile;
  encoding: Encoding;
  /** Absent if it is not text in that encoding. */
  text?: string;
}

/** A table as the person gives it: pasted, typed or from a file. */
export class TableInput {
  text = $state('');
  fileName = $state<string>();
  /** Why the latest file was not taken. The table before it stays. */
  fileProblem = $state<string>();
  /** Those of a workbook, which has no text. */
  sheets = $state.raw<Sheet[]>([]);
  sheet = $state.raw<Sheet>();
  /** What the person has set against what was found. */
  layout = $state.raw<Partial<Layout>>({});
  #textFile = $state.raw<TextFile>();
  #loading = $state.raw<File>();
  readonly #expected: () => string[];
  readonly #onReplace: () => void;

  /** `expected` gives the column names that are hoped for. */
  constructor(expected: () => string[], onReplace: () => void = () => undefined) {
    this.#expected = expected;
    this.#onReplace = onReplace;
  }

  readonly reading: Result<Table, string> | undefined = $derived.by(() => {
    const options = { ...this.layout, expected: this.#expected() };
    if (this.sheet) return readSheet(this.sheet, options);
    return this.text.trim() ? readTable(this.text, options) : undefined;
  });

  get table(): Table | undefined {
    return this.reading?.ok ? this.reading.value : undefined;
  }

  get isLoading(): boolean {
    return this.#loading !== undefined;
  }

  get isUndecoded(): boolean {
    return this.#textFile !== undefined && this.#textFile.text === undefined;
  }

  /** Absent once the text has been edited, since reading the file again would undo the edits. */
  get encoding(): Encoding | undefined {
    const isUnedited = this.#textFile?.text === this.text;
    return this.isUndecoded || isUnedited ? this.#textFile?.encoding : undefined;
  }

  /** Takes another table, to which the choices made for the last one do not apply. */
  replace(text: string, fileName?: string): void {
    this.text = text;
    this.fileName = fileName;
    this.sheets = [];
    this.fileProblem = this.#textFile = this.#loading = undefined;
    this.openSheet(undefined);
  }

  openSheet(name: string | undefined): void {
    this.sheet = this.sheets.find((sheet) => sheet.name === name);
    this.layout = {};
    this.#onReplace();
  }

  decodeAs(encoding: Encoding, file = this.#textFile?.file): void {
    if (!file) return;
    const text = decodeText(file.bytes, encoding);
    if (text?.trim() === '') return this.#refuse(`${file.name}: The file is empty.`);
    if (text === undefined) {
      const advice =
        "Choose its encoding. Excel's plain CSV is Windows-1252 in western Europe and the Americas.";
      this.#refuse(`${file.name} is not ${ENCODINGS[encoding]} text, or holds NUL characters. ${advice}`);
    } else this.replace(text, file.name);
    this.#textFile = { file, encoding, text };
  }

  async readFiles([given, ...others]: File[]): Promise<void> {
    if (!given) return;
    if (others.length > 0) return this.#refuse('Give one file at a time.');
    this.#loading = given;
    const file = await readTableFile(given);
    const sheets = file.ok && file.value.isWorkbook ? await readInWorker(file.value.bytes) : undefined;
    // Another table has come since.
    if (this.#loading !== given) return;
    this.#loading = undefined;

    if (!file.ok) return this.#refuse(`${given.name}: ${file.error}`);
    if (!sheets) return this.decodeAs('utf-8', file.value);
    if (!sheets.ok) return this.#refuse(`${given.name}: ${sheets.error}`);
    this.replace('', given.name);
    this.sheets = sheets.value;
    this.openSheet(findSheet(sheets.value, this.#expected())?.name);
  }

  #refuse(problem: string): void {
    this.fileProblem = problem;
    if (this.isUndecoded) this.#textFile = undefined;
  }
}

function readInWorker(bytes: Uint8Array): Promise<Result<Sheet[], string>> {
  const worker = new Worker(new URL('./workbook.worker.ts', import.meta.url), { type: 'module' });
  return new Promise<Result<Sheet[], string>>((resolve) => {
    worker.onmessage = ({ data }: MessageEvent<Result<Sheet[], string>>) => resolve(data);
    worker.onerror = () =>
      resolve({
        ok: false,
        error: 'The Excel reader did not load, or stopped. Try again, or save the sheet as CSV.',
      });
    worker.postMessage(bytes);
  }).finally(() => worker.terminate());
}
