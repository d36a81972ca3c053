import type { MediaKind } from '../media.ts';
import type { Json } from '../types.ts';

/** `custom` is a schema that rows cannot show, such as a union or a `$ref`. */
export type RowType =
  | 'string'
  | 'number'
  | 'integer'
  | 'boolean'
  | 'enum'
  | 'array'
  | 'object'
  | 'any'
  | 'custom';

/** One input, or one property or the items of another row, as it is typed. */
export interface Row {
  name: string;
  description: string;
  type: RowType;
  required: boolean;
  nullable: boolean;
  defaultText: string;
  /** For `enum`: the values, with commas between them. */
  valuesText: string;
  /** For `string`: the kind of file that it stands for. Absent until that is changed. */
  media?: MediaKind | 'none';
  /** For `object`. */
  properties: Row[];
  /** For `array`. */
  item?: Row;
  /** What the row was read from. Only what has been changed since is written over it. */
  source: { name?: string; schema: Json };
}

export function blankRow(): Row {
  return {
    name: '',
    description: '',
    type: 'string',
    required: true,
    nullable: false,
    defaultText: '',
    valuesText: '',
    properties: [],
    source: { schema: {} },
  };
}

/** The property's name. An input typed as `$data` is `data`, which is how the code then spells it both ways. */
export function propertyName({ name, source }: Row, isInput: boolean): string {
  if (name === source.name) return name;
  return isInput ? name.trim().replace(/^\$+/, '') : name.trim();
}
