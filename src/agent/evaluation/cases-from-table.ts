import type { Result, JsonObject } from '../../schema/types.ts';
import { typeRows } from '../../text/table/arguments.ts';
import { isOpen, type Question, type Ways } from '../../text/table/conventions.ts';
import { chooseRows } from '../../text/table/extra-rows.ts';
import { findSource, targetsFor } from '../../text/table/mapping.ts';
import { looseName, nameStem } from '../../text/table/names.ts';
import { cellText, quoted, type TableRow, type Table } from '../../text/table/types.ts';
import type { Tool } from '../../tool/types.ts';
import { argumentsProblem, caseOf, expectedArguments, type Case } from './suite.ts';

/** What each part of a case may be headed, the likeliest first. */
export const COLUMN_NAMES = {
  prompt: ['prompt', 'user prompt', 'user message', 'message', 'question', 'request', 'query', 'input'],
  tool: ['tool', 'expected tool', 'tool name', 'function', 'expected function', 'expected'],
  arguments: ['arguments', 'expected arguments', 'args', 'expected args', 'parameters'],
};

/** The column of each part, or '' for none. */
export type Roles = Record<keyof typeof COLUMN_NAMES, string>;

export interface TableCases {
  cases: Case[];
  /** One for each row that gave no case. */
  problems: string[];
  questions: Question[];
  /** Columns that have no role and are named after no input. */
  unused: string[];
}

const NO_TOOL = /^(|-|–|—|null|n\/a|\(?(none|no[ _]tool)\)?)$/i;

export function findRoles(columns: string[]): Roles {
  const find = (names: string[]): string =>
    names.flatMap((name) => columns.filter((column) => nameStem(column) === looseName(name)))[0] ?? '';
  return {
    prompt: find(COLUMN_NAMES.prompt),
    tool: find(COLUMN_NAMES.tool),
    arguments: find(COLUMN_NAMES.arguments),
  };
}

/** Arguments come as JSON in one column, or from columns that are named after the tool's inputs. */
export function casesFromTable(table: Table, roles: Roles, tools: Tool[], ways: Ways = {}): TableCases {
  const textIn = ({ cells }: TableRow, role: keyof Roles): string =>
    cellText(cells[table.columns.indexOf(roles[role])]).trim();
  const others = table.columns.filter((column) => !Object.values(roles).includes(column));
  const unused = new Set(others);
  const used = chooseRows(table.rows, ways);
  const questions = new Map(used.questions.map((question) => [question.key, question]));
  const toolOfRow = new Map(used.rows.map((row) => [row, toolNamed(textIn(row, 'tool'), tools)]));

  const typedArguments = new Map<TableRow, Result<JsonObject, string>>();
  for (const tool of new Set(toolOfRow.values())) {
    if (!tool) continue;
    // An empty cell means that any value will do.
    const targets = targetsFor(tool, others).map((target) => ({ ...target, isRequired: false }));
    const bindings = targets.map((target) => ({ target, source: findSource(target, targets, others) }));
    for (const { source } of bindings) if (source.kind === 'column') unused.delete(source.column);
    const rows = used.rows.filter((row) => toolOfRow.get(row) === tool);
    const typed = typeRows({ ...table, rows }, bindings, tool.inputSchema, ways);
    for (const { row, arguments: values } of typed.rows) typedArguments.set(row, values);
    for (const question of typed.questions)
      if (!questions.has(question.key) || isOpen(question)) questions.set(question.key, question);
  }

  const inputColumns = others.filter((column) => !unused.has(column));

  function cellProblem({ cells }: TableRow, column: string): string | undefined {
    const cell = cells[table.columns.indexOf(column)];
    const problem = typeof cell === 'object' && 'text' in cell && cell.problem;
    return problem ? `${column}: ${quoted(cell.text)} ${problem}.` : undefined;
  }

  /** Gives the case, or why there is none. */
  function caseIn(row: TableRow): Case | string {
    const [prompt, name, tool] = [textIn(row, 'prompt'), textIn(row, 'tool'), toolOfRow.get(row)];
    const argumentsText = textIn(row, 'arguments').replace(NO_TOOL, '');
    if (row.problem) return row.problem;
    const broken = Object.values(roles)
      .map((column) => cellProblem(row, column))
      .find(Boolean);
    if (broken) return broken;
    if (!prompt) return 'it has no prompt.';
    if (!tool && !NO_TOOL.test(name)) return `the suite has no tool named ${quoted(name)}.`;
    if (!tool) {
      const hasInputs = inputColumns.some((column) => row.cells[table.columns.indexOf(column)]);
      const hasArguments = hasInputs || !/^(\{\s*\})?$/.test(argumentsText);
      return hasArguments ? 'it has arguments, but no tool.' : caseOf(prompt, null);
    }

    const written = { prompt, tool: tool.name, argumentsText };
    const problem = argumentsProblem(written, tool);
    if (problem) return `${roles.arguments}: ${problem}`;
    const typed = typedArguments.get(row) ?? { ok: true, value: {} };
    return typed.ok
      ? caseOf(prompt, tool.name, { ...expectedArguments(written), ...typed.value })
      : typed.error;
  }

  const found: TableCases = {
    cases: [],
    problems: [],
    questions: [...questions.values()],
    unused: [...unused],
  };
  for (const row of used.rows) {
    const made = caseIn(row);
    if (typeof made === 'string') found.problems.push(`Row ${row.number}: ${made}`);
    else found.cases.push(made);
  }
  return found;
}

/** A spreadsheet may have changed the name's case. */
function toolNamed(name: string, tools: Tool[]): Tool | undefined {
  const exact = tools.find((tool) => tool.name === name);
  if (exact) return exact;
  const [only, other] = tools.filter((tool) => looseName(tool.name) === looseName(name));
  return other ? undefined : only;
}
