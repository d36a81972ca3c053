import type { Json } from '../../schema/types.ts';

/** A place where the code says one thing, and the tool another that did not come from the code, or may not have. */
export interface Conflict {
  id: string;
  /** From an input's name to a property inside it. Empty for the return type. */
  path: string[];
  /** A JSON Schema keyword, or `required`, `shape` (a whole union), `removal` or `rename`. */
  subject: string;
  written: Json | undefined;
  inCode: Json | undefined;
  /** It can change a run, and the person has not yet decided it. */
  isOpen: boolean;
  /** The person's choice, or else the likelier one. */
  usesCode: boolean;
}

/** By a conflict's id, whether to use what the code says. */
export type Choices = Record<string, boolean>;

/** Collects the conflicts of one merge, and decides each. */
export class Conflicts {
  readonly all: Conflict[] = [];
  readonly #choices: Choices;

  constructor(choices: Choices = {}) {
    this.#choices = choices;
  }

  usesCode(conflict: Omit<Conflict, 'id'>): boolean {
    const id = JSON.stringify([...conflict.path, conflict.subject]);
    const usesCode = this.#choices[id] ?? conflict.usesCode;
    this.all.push({ ...conflict, id, usesCode });
    return usesCode;
  }
}
