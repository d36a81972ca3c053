import type { Json, Schema } from '../../schema/types.ts';

/** What code says of its inputs, in terms that are the same for every language. */
export interface Reading {
  entry: EntrySignature | undefined;
  /** Names that the code reads from the scope around it. */
  freeNames: Map<string, FreeName>;
  /** The code's own top-level variables. */
  variables: Set<string>;
  /** Inputs may be read in ways that cannot be followed, as through `eval` or a wrapped entry function. */
  isOpaque: boolean;
}

export interface EntrySignature {
  name: string;
  summary: string;
  parameters: CodeParameter[];
  /** The type of the tool's result, if the function states one and gives the result. */
  returns?: Schema;
  /** Top-level code calls it, so the calling rules do not fill its parameters. */
  isCalledByCode: boolean;
}

export interface NamedSchema {
  name: string;
  schema: Schema;
  isRequired: boolean;
}

export interface CodeParameter extends NamedSchema {
  /** `rest` is `...rest` or `*args`, and `leftovers` is `**kwargs`. */
  form: 'plain' | 'keyword' | 'destructured' | 'rest' | 'leftovers';
  hasDefault: boolean;
  uses: Uses;
  /** The free name that a top-level call passes for it. */
  given?: string;
}

export interface FreeName {
  reads: Read[];
  uses: Uses;
  /** The code never defines it, and uses it as one would an input. */
  couldBeInput: boolean;
}

/** One place where a variable or a key is read. */
export interface Read {
  name: string;
  /** The code allows for there being no value. */
  isGuarded: boolean;
  fallback?: Json;
  isComparedWithNull?: boolean;
}

/** What the code does with a value that may be the object of all arguments. */
export interface Uses {
  keys: Read[];
  writtenKeys: string[];
  /** It is used in some way other than by a fixed key. */
  escapes: boolean;
  /** It is used as text, a number or a list would be. */
  isPlainValue: boolean;
  isComparedWithNull: boolean;
}

export function noUses(): Uses {
  return { keys: [], writtenKeys: [], escapes: false, isPlainValue: false, isComparedWithNull: false };
}

export function withoutDollar(name: string): string {
  return name.startsWith('$') ? name.slice(1) : name;
}

export function groupByName<Item extends { name: string }>(items: Item[]): Map<string, Item[]> {
  const groups = new Map<string, Item[]>();
  for (const item of items) {
    const group = groups.get(item.name);
    if (group) group.push(item);
    else groups.set(item.name, [item]);
  }
  return groups;
}
