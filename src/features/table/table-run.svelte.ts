import { oncePer } from '../../app/once-per.svelte.ts';
import type { OpenTool, TableWork } from '../../app/open-tool/open-tool.svelte.ts';
import { TableInput } from '../../app/table/table-input.svelte.ts';
import { Task } from '../../app/task.svelte.ts';
import { sameJson } from '../../schema/json.ts';
import { declaredInputs } from '../../schema/references.ts';
import type { Schema } from '../../schema/types.ts';
import { typeRowsInSteps, type TypedTable } from '../../text/table/arguments.ts';
import { isOpen, type Question, type Ways } from '../../text/table/conventions.ts';
import { findSource, targetsFor, type InputMapping, type InputSource } from '../../text/table/mapping.ts';
import { statusOf, type RowResult, type RowStatus } from '../../text/table/results.ts';
import { schemaForModel } from '../../tool/inputs.ts';
import { InSlices } from './in-slices.svelte.ts';
import { runRows } from './run-rows.ts';
import { TableResults } from './table-results.svelte.ts';

const REDRAW_INTERVAL_MS = 200;

/** Run on a table. It belongs to the open tool, so closing its dialog loses nothing and stops nothing. */
export class TableRun implements TableWork {
  static readonly of = oncePer((tool: OpenTool) => new TableRun(tool));
  readonly input = new TableInput(
    () => [...declaredInputs(this.#schema).keys()],
    () => {
      this.ways = {};
      this.#lastQuestions = [];
    },
  );
  step = $state<'table' | 'results'>('table');
  /** How the person says that numbers and dates are written. */
  ways = $state.raw<Ways>({});
  results = $state.raw<TableResults>();
  readonly task = new Task();
  #chosenSources = $state.raw(new Map<string, InputSource>());
  #lastTyping: InSlices<TypedTable> | undefined;
  #lastQuestions: Question[] = [];
  readonly #tool: OpenTool;

  private constructor(tool: OpenTool) {
    this.#tool = tool;
  }

  readonly #schema: Schema = $derived.by(() => schemaForModel(this.#tool.saved.tool));

  readonly bindings: InputMapping[] = $derived.by(() => {
    const columns = this.input.table?.columns ?? [];
    const targets = targetsFor(this.#tool.saved.tool, columns);
    return targets.map((target) => {
      const chosen = this.#chosenSources.get(target.name);
      const isUsable = chosen && (chosen.kind !== 'column' || columns.includes(chosen.column));
      return { target, source: isUsable ? chosen : findSource(target, targets, columns) };
    });
  });

  readonly #typing = $derived.by(() => {
    const { table } = this.input;
    this.#lastTyping?.stop();
    this.#lastTyping = table && new InSlices(typeRowsInSteps(table, this.bindings, this.#schema, this.ways));
    return this.#lastTyping;
  });

  readonly typed: TypedTable | undefined = $derived(this.#typing?.value);

  /** They stay while a large table is typed again, so that the one being answered keeps the focus. */
  get questions(): Question[] {
    return (this.#lastQuestions = this.typed?.questions ?? this.#lastQuestions);
  }

  /** What the person must do before the table can run. */
  readonly obstacle: string | undefined = $derived.by(() => {
    if (!this.input.table) return 'Add a table first.';
    if (this.input.isLoading || !this.typed) return this.#typing?.error ?? 'Reading the rows…';
    if (this.input.table.rows.length === 0) return 'The table has no rows under its header.';
    const open = this.bindings.filter(
      ({ target, source }) => source.kind === 'undecided' || (source.kind === 'none' && target.isRequired),
    );
    if (open.length > 0)
      return `Choose a column or a fixed value for ${open.map(({ target }) => target.name).join(', ')}.`;
    if (this.typed.questions.some(isOpen)) return 'Answer the questions about the table first.';
    return this.typed.rows.length === 0 ? 'Every row is left out.' : undefined;
  });

  /** The table is still that of the results, but for fixed rows, so some of its rows can be run alone. */
  readonly canResume: boolean = $derived.by(() => {
    const { results, typed, input } = this;
    if (this.task.isRunning || this.obstacle || !results || !typed) return false;
    if (typed.rows.length !== results.all.length) return false;
    if (!sameJson(input.table?.columns, results.table.columns)) return false;
    // Another mapping or decimal mark would leave results of two meanings in one table.
    return results.all.every(({ run, ...given }, index) => !run?.ok || sameJson(given, typed.rows[index]));
  });

  get toolName(): string {
    return this.#tool.saved.tool.name;
  }

  get hasContent(): boolean {
    return this.input.text !== '' || this.results !== undefined;
  }

  get isAtRisk(): boolean {
    return this.results !== undefined && !this.results.isDownloaded;
  }

  setSource(name: string, source: InputSource): void {
    this.#chosenSources = new Map(this.#chosenSources).set(name, source);
  }

  async runAll(): Promise<void> {
    const { table } = this.input;
    if (!table || !this.typed || this.obstacle || this.task.isRunning) return;
    await this.#run(new TableResults(table, this.typed.rows), [...this.typed.rows]);
  }

  /** Runs the rows of one status, with the tool and the table as they now stand. */
  async resume(status: RowStatus): Promise<void> {
    const { results, typed } = this;
    if (!results || !typed || !this.canResume) return;
    const isDue = (result: RowResult): boolean => statusOf(result) === status;
    const rows = results.all.map((result, index) => (isDue(result) ? (typed.rows[index] ?? result) : result));
    await this.#run(
      results,
      rows,
      new Set(rows.filter((row, index) => row !== results.all[index] || isDue(row))),
    );
  }

  #run(results: TableResults, rows: RowResult[], due = new Set(rows)): Promise<void> {
    const show = (): void => void (results.all = [...rows]);
    return this.task.restart(async (signal) => {
      const call = await this.#tool.tryIt.detachedCaller();
      this.results = results;
      this.step = 'results';
      show();
      const redraw = setInterval(show, REDRAW_INTERVAL_MS);
      await runRows(rows, due, call, signal).finally(() => {
        clearInterval(redraw);
        show();
      });
    });
  }
}
