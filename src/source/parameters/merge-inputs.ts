import { own, sameJson } from '../../schema/json.ts';
import type { Schema } from '../../schema/types.ts';
import type { InputComparison } from './comparison.ts';
import type { Conflicts } from './conflicts.ts';
import { mergeField, shapeOf } from './merge.ts';
import type { NamedSchema } from './reading.ts';

/** What Parse makes of the inputs: each is merged, renamed or removed, and the code's new ones follow. */
export function mergeInputs(inputs: InputComparison, conflicts: Conflicts): NamedSchema[] {
  const added = new Set(inputs.added);
  const unnamed = new Set(inputs.unnamed.map(({ name }) => name));
  const kept = [...inputs.written.values()].flatMap((written) => {
    const base = inputs.base.get(written.name);
    const found = inputs.found.get(written.name);
    if (found) return mergeField({ base, written, found }, [], conflicts);
    if (!unnamed.has(written.name)) return written;

    const successor = successorOf(written, inputs);
    const hasWork = !sameJson(written.schema, (base ?? successor)?.schema);
    if (successor && (!hasWork || isRenamed(written, successor, conflicts))) {
      added.delete(successor);
      return mergeField({ base, written, found: successor }, [], conflicts);
    }
    return successor || isRemoved(written, inputs, conflicts) ? [] : inputs.withoutStaleDefault(written);
  });
  return [...kept, ...added];
}

/** The one new parameter, if it is just like the one input that the code has stopped naming. */
function successorOf(
  written: NamedSchema,
  { added, unnamed, base, expected }: InputComparison,
): NamedSchema | undefined {
  const [found] = added;
  if (!found || added.length > 1 || unnamed.length > 1) return undefined;
  const before = base.get(written.name);
  if (before) return sameJson(shapeOf(before.schema), shapeOf(found.schema)) ? found : undefined;
  const isAlike = Object.entries(shapeOf(found.schema)).every(([keyword, value]) =>
    sameJson(value, own(written.schema, keyword)),
  );
  const isTyped = found.schema.type !== undefined;
  return isAlike && isTyped && found.isRequired === written.isRequired && !expected.mayReadAny
    ? found
    : undefined;
}

/** It may also be another parameter altogether, to which the old description does not belong. */
function isRenamed(written: NamedSchema, found: NamedSchema, conflicts: Conflicts): boolean {
  const rename = { subject: 'rename', written: written.name, inCode: found.name };
  return conflicts.usesCode({ ...rename, path: [written.name], isOpen: true, usesCode: true });
}

function isRemoved(written: NamedSchema, inputs: InputComparison, conflicts: Conflicts): boolean {
  const { name, schema } = written;
  const base = inputs.base.get(name);
  const { mayReadAny, namesAll } = inputs.expected;
  if (mayReadAny && !base) return false;
  const isGone = base !== undefined && namesAll;
  if (isGone ? sameJson(base.schema, schema) : !mayReadAny && isBare(schema)) return true;
  const removal = { subject: 'removal', written: schema, inCode: undefined };
  return conflicts.usesCode({ ...removal, path: [name], isOpen: isGone, usesCode: isGone });
}

function isBare(schema: Schema): boolean {
  return Object.entries(schema).every(([key, value]) => key === 'type' || (key === 'description' && !value));
}
