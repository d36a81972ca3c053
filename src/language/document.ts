import type { Edit, Span } from './types.ts';

/** Names that only a service sees start with this. */
export const HIDDEN = '__tool';

/** What the schema says of a name in the source, such as a parameter of the entry function. */
export interface Note extends Span {
  description: string;
  /** The input that it gets by its name, if its name matters. */
  input?: string;
  /** Where the same name has its type: this far into what was inserted at that offset of the source. */
  typedAt?: { insertion: number; offset: number };
}

/** The person's source, and the text that a service sees: that source with edits that make it ordinary, typed code. */
export class Document {
  readonly path: string;
  readonly source: string;
  readonly text: string;
  readonly notes: Note[];
  readonly #edits: Edit[];

  /** Edits must not overlap. Insertions at one place keep their order. */
  constructor(path: string, source: string, edits: Edit[] = [], notes: Note[] = []) {
    this.path = path;
    this.source = source;
    this.notes = notes;
    this.#edits = edits.toSorted((a, b) => a.from - b.from || a.to - b.to);
    this.text = applyEdits(source, this.#edits);
  }

  /** An offset at which text was inserted comes `before` that text or `after` it. */
  toText(offset: number, side: 'before' | 'after' = 'after'): number {
    let shift = 0;
    for (const { from, to, insert } of this.#edits) {
      if (to > offset || (from === offset && side === 'before')) break;
      shift += insert.length - (to - from);
    }
    return offset + shift;
  }

  /** A cursor belongs to the word or the dot that it follows. */
  cursorToText(offset: number): number {
    return this.toText(offset, /\S/.test(this.source.charAt(offset - 1)) ? 'before' : 'after');
  }

  toSource(offset: number): number {
    let shift = 0;
    for (const { from, to, insert } of this.#edits) {
      if (offset <= from + shift) break;
      if (offset < from + shift + insert.length) return Math.min(offset - shift, to);
      shift += insert.length - (to - from);
    }
    return offset - shift;
  }

  /** Nothing for a span that lies wholly in inserted text. */
  spanInSource({ from, to }: Span): Span | undefined {
    const span = { from: this.toSource(from), to: this.toSource(to) };
    return span.from === span.to && from < to ? undefined : span;
  }

  /** Those that are about the person's own text, at their places in it. */
  inSource<Item extends Span>(items: Item[]): Item[] {
    return items.flatMap((item) => {
      const span = this.spanInSource(item);
      return span ? { ...item, ...span } : [];
    });
  }
}

export function insertion(at: number, insert: string): Edit {
  return { from: at, to: at, insert };
}

/** The edits are in order. */
export function applyEdits(source: string, edits: Edit[]): string {
  const pieces = edits.map(
    ({ from, insert }, index) => source.slice(edits[index - 1]?.to ?? 0, from) + insert,
  );
  return pieces.join('') + source.slice(edits.at(-1)?.to ?? 0);
}

/** From 1. */
export function lineAt(text: string, offset: number): number {
  return text.slice(0, offset).split('\n').length;
}
