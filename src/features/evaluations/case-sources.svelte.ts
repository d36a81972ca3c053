import { casesFromModel } from '../../agent/evaluation/cases-from-model.ts';
import { COLUMN_NAMES, casesFromTable, findRoles } from '../../agent/evaluation/cases-from-table.ts';
import type { Roles, TableCases } from '../../agent/evaluation/cases-from-table.ts';
import type { Case } from '../../agent/evaluation/suite.ts';
import type { Drafter } from '../../app/drafter.svelte.ts';
import { TableInput } from '../../app/table/table-input.svelte.ts';
import type { Result } from '../../schema/types.ts';
import type { Ways } from '../../text/table/conventions.ts';
import type { Tool } from '../../tool/types.ts';
import type { OpenSuite } from './open-suite.svelte.ts';
import { validate } from './validate.ts';

/** A table on its way to being cases. */
export class TableSource {
  /** What the person has set against what was found. */
  chosenRoles = $state.raw<Partial<Roles>>({});
  ways = $state.raw<Ways>({});
  readonly input = new TableInput(
    () => Object.values(COLUMN_NAMES).flat(),
    () => {
      this.chosenRoles = {};
      this.ways = {};
    },
  );
  readonly #tools: () => Tool[];

  constructor(tools: () => Tool[]) {
    this.#tools = tools;
  }

  readonly roles: Roles = $derived.by(() => {
    const columns = this.input.table?.columns ?? [];
    const chosen = Object.entries(this.chosenRoles).filter(([, name]) => !name || columns.includes(name));
    return { ...findRoles(columns), ...Object.fromEntries(chosen) };
  });

  readonly found: Result<TableCases, string> | undefined = $derived.by(() => {
    const { table } = this.input;
    if (!table) return undefined;
    if (!this.roles.prompt) return { ok: false, error: 'Choose the column that holds the prompts.' };
    if (!this.roles.tool) return { ok: false, error: 'Choose the column that names the expected tools.' };
    return { ok: true, value: casesFromTable(table, this.roles, this.#tools(), this.ways) };
  });
}

export function askForCases(
  drafter: Drafter<Case[]>,
  open: OpenSuite,
  count: number,
  wish: string,
): Promise<void> {
  const request = { tools: open.drafts, known: open.suite.cases, count, wish, validate };
  return drafter.ask((asking) => casesFromModel(request, asking));
}
