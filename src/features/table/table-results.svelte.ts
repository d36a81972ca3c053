import { downloadRedacted } from '../../app/redaction/download.ts';
import type { Workspace } from '../../app/workspace.svelte.ts';
import * as results from '../../text/table/results.ts';
import type { Table } from '../../text/table/types.ts';
import { resultsAsCsv, resultsAsJsonLines } from '../../text/table/write.ts';
import { redactResults } from './redact-results.ts';

/** The results for one table, as they are filtered and sorted. They outlast any change to that table. */
export class TableResults {
  readonly table: Table;
  all = $state.raw<results.RowResult[]>([]);
  status = $state<results.RowStatus | ''>('');
  search = $state('');
  order = $state.raw<results.Order>();
  #downloaded = $state.raw<results.RowResult[]>();

  constructor(table: Table, all: results.RowResult[]) {
    this.table = table;
    this.all = all;
  }

  readonly columns: results.Column[] = $derived.by(() => results.resultColumns(this.table.columns, this.all));

  readonly counts: Record<results.RowStatus, number> = $derived.by(() => {
    const counts = { ok: 0, failed: 0, 'not run': 0 };
    for (const result of this.all) counts[results.statusOf(result)] += 1;
    return counts;
  });

  readonly shown: results.RowResult[] = $derived.by(() => {
    const filtered = results.filterResults(this.all, this.columns, this.status, this.search);
    const column = this.columns.find(({ name }) => name === this.order?.column);
    return column ? results.sortResults(filtered, column, this.order?.isDescending ?? false) : filtered;
  });

  get isDownloaded(): boolean {
    return this.#downloaded === this.all;
  }

  sortBy(column: string): void {
    this.order = { column, isDescending: this.order?.column === column && !this.order.isDescending };
  }

  async download(workspace: Workspace, toolName: string, format: 'csv' | 'jsonl'): Promise<void> {
    const { shown, all, columns, table } = this;
    const file = await downloadRedacted(workspace, (redactor) => {
      const rows = redactResults(shown, table.columns, redactor);
      const text =
        format === 'csv' ? resultsAsCsv(rows, columns, table.layout?.separator) : resultsAsJsonLines(rows);
      return new File([text], `${toolName}-results.${format}`);
    });
    if (file && shown.length === all.length) this.#downloaded = all;
  }
}
