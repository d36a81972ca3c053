// Which column feeds which input.
import { describeField, type Field } from '../../schema/form.ts';
import { asArray } from '../../schema/json.ts';
import { declaredInputs } from '../../schema/references.ts';
import { schemaForModel } from '../../tool/inputs.ts';
import type { Tool } from '../../tool/types.ts';
import { looseName, nameStem } from './names.ts';

/** An input, or a property of one, that a column can fill. */
export interface Target {
  /** Such as `address.city`. */
  name: string;
  path: string[];
  field: Field;
  /** A call cannot do without it. */
  isRequired: boolean;
}

export type InputSource =
  | { kind: 'column'; column: string }
  | { kind: 'fixed'; text: string }
  | { kind: 'none' }
  /** Several columns have the input's name. */
  | { kind: 'undecided'; columns: string[] };

export interface InputMapping {
  target: Target;
  source: InputSource;
}

/** The tool's inputs. An object gives way to its properties if columns are named after them, as `address.city` is. */
export function targetsFor(tool: Tool, columns: string[]): Target[] {
  const root = schemaForModel(tool);
  const whole = describeField(root, root);
  const required =
    whole.kind === 'object'
      ? whole.properties.filter((property) => property.required).map(({ name }) => name)
      : asArray(root.required);
  const looseColumns = columns.map(looseName);

  function unfold(path: string[], field: Field, isAskedFor: boolean): Target[] {
    const name = path.join('.');
    const target = { name, path, field, isRequired: isAskedFor && field.default === undefined };
    const isPrefix = looseColumns.some((column) => column.startsWith(looseName(name)));
    if (field.kind !== 'object' || !isPrefix || columnsNamed(name, columns).length > 0) return [target];
    const parts = field.properties.flatMap((part) =>
      unfold([...path, part.name], describeField(part.schema, root), target.isRequired && part.required),
    );
    return parts.some((part) => columnsNamed(part.name, columns).length > 0) ? parts : [target];
  }

  return [...declaredInputs(root)].flatMap(([name, schema]) =>
    unfold([name], describeField(schema, root), required.includes(name)),
  );
}

/** The column with the target's name, in any case or spacing, unless another input has that very name. */
export function findSource(target: Target, targets: Target[], columns: string[]): InputSource {
  const free = columns.filter(
    (name) => name === target.name || !targets.some((other) => other.name === name),
  );
  const found = columnsNamed(target.name, free);
  const [column] = found;
  if (column === undefined) return { kind: 'none' };
  return found.length === 1 ? { kind: 'column', column } : { kind: 'undecided', columns: found };
}

function columnsNamed(name: string, columns: string[]): string[] {
  const loose = looseName(name);
  // A repeated header has been given a number, which must not hide it.
  const same = columns.filter((column) =>
    [column, column.replace(/ \(\d+\)$/, '')].some((form) => looseName(form) === loose),
  );
  return same.length > 0 ? same : columns.filter((column) => nameStem(column) === loose);
}
