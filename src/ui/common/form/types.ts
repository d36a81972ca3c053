import type { Json, Schema } from '../../../schema/types.ts';

/** What every part of the form is given. A value of `undefined` is left out of the arguments. */
export interface ValueProps {
  /** The whole input schema, in which references are looked up. */
  root: Schema;
  value: Json | undefined;
  depth: number;
  onchange: (value: Json | undefined) => void;
}
