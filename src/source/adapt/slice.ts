import { change, noteOn } from './notes.ts';
import type { Note } from './types.ts';

export interface ImportedName {
  /** The name in the code. */
  local: string;
  /** The name in the module. */
  imported: string;
  module: string;
}

/** A top-level statement, in terms that are the same for every language. */
export interface Statement {
  line: number;
  /** With the comments and blank lines above it. */
  text: string;
  defines: string[];
  uses: string[];
  /** What it imports. */
  bindings: ImportedName[];
  /** It is there to give its names a value. */
  isDefinition: boolean;
  /** It is there for what it does. */
  hasEffect: boolean;
  /** Its form shows that it starts a program, or prints a demo. */
  isStartUp: boolean;
  /** The module that it was copied from, if it is not the file's own. Its `line` is then that of the import. */
  copiedFrom?: string;
}

export interface Slice<Item> {
  /** In the order of the file. */
  statements: Item[];
  /** Every name that those read. */
  names: Set<string>;
}

/** Cuts a file down to what one tool needs, so that neither its start-up nor an error in another tool runs. */
export class Slicer<Item extends Statement> {
  readonly #statements: Item[];
  readonly #definers = new Map<string, Item[]>();
  /** Statements that prepare something, each with the names that it reaches. */
  readonly #setUp = new Map<Item, Set<string>>();

  /** A statement that reaches one of `launchers`, which are the tools and their framework, is start-up code. */
  constructor(statements: Item[], launchers: Set<string>) {
    this.#statements = statements;
    for (const statement of statements) if (statement.isDefinition) this.#addDefiner(statement);
    for (const statement of statements) {
      if (!statement.hasEffect || statement.isStartUp) continue;
      const { names } = this.#reach([statement], []);
      if ([...names].some((name) => launchers.has(name))) continue;
      this.#setUp.set(statement, names);
      if (!statement.isDefinition) this.#addDefiner(statement);
    }
  }

  defines(name: string): boolean {
    return this.#definers.has(name);
  }

  /** The roots, what they and `uses` refer to, and the set-up code that touches any of that. */
  slice(roots: Item[], uses: string[] = []): Slice<Item> {
    const { kept, names } = this.#reach(roots, uses);
    const isShared = (name: string): boolean => names.has(name) && this.defines(name);
    const setUp = [...this.#setUp].filter(
      ([each, reached]) => !kept.has(each) && [...reached].some(isShared),
    );
    if (setUp.length > 0) return this.slice([...kept, ...setUp.map(([each]) => each)], uses);
    return { statements: this.#statements.filter((statement) => kept.has(statement)), names };
  }

  /** Says how a slice differs from the file. Imports are not worth a word. */
  notesOn({ statements }: Slice<Item>): Note[] {
    const kept = new Set(statements);
    const dropped = this.#statements.filter(
      (each) => !kept.has(each) && each.bindings.length === 0 && !each.copiedFrom,
    );
    const lines = dropped.flatMap(({ isDefinition, line }) => (isDefinition ? [] : `line ${line}`));
    const names = dropped.flatMap(({ isDefinition, defines }) => (isDefinition ? defines : []));
    return [
      ...noteOn(
        statements.flatMap(({ copiedFrom }) => copiedFrom ?? []),
        (list) => change(`Copied in what it needs from ${list}.`),
      ),
      ...noteOn(lines, (list) => change(`Dropped start-up and demo statements: ${list}.`)),
      ...noteOn(names, (list) => change(`Left out what this tool does not use: ${list}.`)),
    ];
  }

  #addDefiner(statement: Item): void {
    for (const name of statement.defines)
      this.#definers.set(name, [...(this.#definers.get(name) ?? []), statement]);
  }

  #reach(roots: Item[], uses: string[]): { kept: Set<Item>; names: Set<string> } {
    const kept = new Set(roots);
    const names = new Set([...uses, ...roots.flatMap((root) => root.uses)]);
    // A set's iterator also visits what is added on the way.
    for (const name of names) {
      for (const definer of this.#definers.get(name) ?? []) {
        kept.add(definer);
        for (const used of definer.uses) names.add(used);
      }
    }
    return { kept, names };
  }
}

/** Joins pieces of code, each on a line of its own and with the blank lines that it brings. */
export function joinCode(pieces: string[]): string {
  const lines = pieces
    .filter(Boolean)
    .map((piece) => (piece.startsWith('\n') ? piece : `\n${piece.trimStart()}`));
  return `${lines.join('').trim()}\n`;
}

export function countLines(text: string): number {
  return text.split('\n').length;
}
