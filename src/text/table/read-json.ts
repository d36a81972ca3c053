import { parseTree, type Node } from 'jsonc-parser';
import { isObject } from '../../schema/json.ts';
import { describeProblem, parseJsonText } from '../../schema/json-text.ts';
import { VALUE_LIMITS } from '../../schema/limits.ts';
import { failure, type Result } from '../../schema/types.ts';
import { looseName } from './names.ts';
import { TABLE_LIMITS, type Cell, type TableRow, type Table } from './types.ts';

/** A row whose cells are still known by name. */
type Item = Omit<TableRow, 'cells'> & { cells: [name: string, cell: Cell][] };

/** A list and its wrapper are two levels more than a row may have. */
const RULES = { maxDepth: VALUE_LIMITS.depth + 2, lenient: true };

/** Tells JSON from separated text whose first cell starts with a bracket, such as `[id],name`. */
export function looksLikeJson(text: string): boolean {
  return /^\s*(\/\/.*\s+)*(\{\s*(["'“}/]|\w+\s*:)|\[\s*([[\]{"/\d-]|$))/.test(text.slice(0, 10_000));
}

/** Reads a list of objects, an object that wraps such a list, one object, or JSON Lines. */
export function readJson(text: string, expected: string[]): Result<Table, string> {
  const whole = parseJsonText(text, RULES);
  const root = whole.ok ? treeOf(text) : undefined;
  if (root) return { ok: true, value: readDocument(text, root, expected) };
  const lines = text.split('\n').map((line) => (/^\s*\/\//.test(line) ? '' : line));
  if (!whole.ok && !isJsonLines(lines)) return failure(describeProblem(whole.error));
  const items = lines.flatMap((line, index) => (line.trim() ? [readLine(line, index + 1)] : []));
  return { ok: true, value: tableOf(items, []) };
}

function treeOf(text: string): Node | undefined {
  return parseTree(text, undefined, { allowTrailingComma: true });
}

/** A broken document may also have an object on each line, but it opens with a bracket that stays open. */
function isJsonLines(lines: string[]): boolean {
  const first = lines.filter((line) => line.trim()).slice(0, 5);
  const isCompleteObject = (line: string): boolean => {
    const parsed = parseJsonText(withoutComma(line), RULES);
    return parsed.ok && isObject(parsed.value.value);
  };
  return !/^\s*\[|[[{]\s*$/.test(first[0] ?? '') && first.some(isCompleteObject);
}

function withoutComma(line: string): string {
  return line.trimEnd().replace(/,$/, '');
}

function readLine(text: string, line: number): Item {
  const place = { number: line, line };
  const parsed = parseJsonText(withoutComma(text), RULES);
  if (!parsed.ok) return { ...place, cells: [], problem: describeProblem({ ...parsed.error, line }) };
  return { ...place, cells: cellsOf(text, treeOf(text)) };
}

function readDocument(text: string, root: Node, expected: string[]): Table {
  const wrapped = wrappedList(root, expected);
  const nodes = (wrapped?.list ?? (root.type === 'array' ? root : undefined))?.children ?? [root];
  let [line, counted] = [1, 0];
  const items = nodes.map((node, index) => {
    line += text.slice(counted, node.offset).split('\n').length - 1;
    counted = node.offset;
    return { number: index + 1, line, cells: cellsOf(text, node) };
  });
  return tableOf(items, wrapped ? [`The rows are those under "${wrapped.name}".`] : []);
}

/** The one list of objects in `{"items": [...]}`, unless the object is itself a row. */
function wrappedList(root: Node, expected: string[]): { name: string; list: Node } | undefined {
  const properties = propertiesOf(root);
  const wanted = new Set(expected.map(looseName));
  if (properties.some(([name]) => wanted.has(looseName(name)))) return undefined;
  const [only, ...others] = properties.filter(
    ([, { type, children }]) => type === 'array' && children?.[0]?.type === 'object',
  );
  return only && others.length === 0 ? { name: only[0], list: only[1] } : undefined;
}

function propertiesOf({ type, children = [] }: Node): [string, Node][] {
  if (type !== 'object') return [];
  return children.flatMap(({ children: [key, value] = [] }) =>
    key && value ? [[String(key.value), value] as [string, Node]] : [],
  );
}

/** An item that is not an object is one cell, named `value`. */
function cellsOf(text: string, node: Node | undefined): Item['cells'] {
  if (!node) return [];
  const named: [string, Node][] = node.type === 'object' ? propertiesOf(node) : [['value', node]];
  return named.map(([name, { type, value, offset, length }]) => [
    name,
    type === 'string' ? String(value) : { json: text.slice(offset, offset + length) },
  ]);
}

function tableOf(items: Item[], notes: string[]): Table {
  const columns = [...new Set(items.flatMap(({ cells }) => cells.map(([name]) => name)))];
  // Rows with keys of their own would make a table that is quadratic in size.
  if (columns.length > TABLE_LIMITS.columns) return { columns, rows: [], notes };
  const rows = items.map((item) => {
    const cells = new Map(item.cells);
    return { ...item, cells: columns.map((name) => cells.get(name)) };
  });
  return { columns, rows, notes };
}
