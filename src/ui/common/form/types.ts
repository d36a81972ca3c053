import type { Component } from 'svelte';
import type { Json, Schema } from '../../../schema/types.ts';

/** What every part of the form is given. A value of `undefined` is left out of the arguments. */
interface ValueProps {
  /** The whole input schema, in which references are looked up. */
  root: Schema;
  value: Json | undefined;
  depth: number;
  onchange: (value: Json | undefined) => void;
}

export interface FieldProps extends ValueProps {
  label: string;
  schema: Schema;
  required?: boolean;
  /** Inside a union, whose own field has said the name and description already. */
  isBare?: boolean;
  /** Given for the items of a list, which are removed and never left out. */
  onremove?: () => void;
}

/** A group is handed the component of its fields, which in turn shows groups. */
export interface GroupProps extends ValueProps {
  FormField: Component<FieldProps>;
}
