import { parseDocstring } from '../../parameters/python/docstring.ts';
import { docstringOf } from '../../parameters/python/literals.ts';
import { child, descendantsOf, itemsOf, type Node } from '../../parameters/python/tree.ts';
import type { PythonTypes } from '../../parameters/python/types.ts';
import type { NamedSchema } from '../../parameters/reading.ts';
import { limit, noteOn } from '../notes.ts';
import type { Injection, Note } from '../types.ts';

export interface PythonParameter {
  field: NamedSchema;
  /** As it is written, with its annotation and default. */
  text: string;
  isPositionalOnly: boolean;
  /** How it is filled, if not by a model. */
  injection: Injection | undefined;
}

/** A function's named parameters, without `self`. */
export function parametersOf(
  definition: Node,
  types: PythonTypes,
  injections: Injection[],
): PythonParameter[] {
  const documented = parseDocstring(docstringOf(definition)).parameters;
  const list = child(definition, 'ParamList');
  const slash = child(list, '/')?.start ?? 0;
  return itemsOf(list).flatMap((parts, index) => {
    const [first] = parts;
    const last = parts.at(-1);
    if (!list || !last || first?.kind !== 'VariableName') return [];
    const name = first.text;
    if (index === 0 && (name === 'self' || name === 'cls')) return [];

    const annotation = parts.find(({ kind }) => kind === 'TypeDef')?.children.at(-1);
    const value = parts.at(-2)?.kind === 'AssignOp' ? last : undefined;
    const text = list.text.slice(first.start - list.start, last.start + last.text.length - list.start);
    // A description may mention anything, so texts count only where they are the whole annotation.
    const code = text.replace(/(?<!: ?)("[^"]*"|'[^']*')/g, '');
    return {
      field: types.fieldOf({ name, annotation, value }, documented.get(name)),
      text,
      isPositionalOnly: first.start < slash,
      injection: injections.find(({ parameter }) => parameter.test(code)),
    };
  });
}

/** A function with only a model's parameters, which calls `callee` with the others too. */
export function wrapperFor(name: string, callee: string, parameters: PythonParameter[]): string {
  const own = parameters.filter(({ injection }) => !injection).map(({ text }) => text);
  const passed = parameters.flatMap(({ field, injection, isPositionalOnly }) => {
    if (injection && !injection.value && !field.isRequired) return [];
    const value = injection ? (injection.value ?? 'None') : field.name;
    return isPositionalOnly ? value : `${field.name}=${value}`;
  });
  return `def ${name}${listed(own.length > 0 ? ['*', ...own] : [], '')}:\n    return ${callee}${listed(passed, '    ')}`;
}

function listed(items: string[], indent: string): string {
  const line = items.join(', ');
  if (line.length < 60) return `(${line})`;
  return `(\n${items.map((item) => `${indent}    ${item},\n`).join('')}${indent})`;
}

export function notesOnInjected(definition: Node, parameters: PythonParameter[]): Note[] {
  const members = descendantsOf(definition).filter(({ kind }) => kind === 'MemberExpression');
  return parameters.flatMap(({ field: { name }, injection }) => {
    if (!injection) return [];
    const { note, attributes } = injection;
    const lacking = members.filter(({ children: [owner, , attribute] }) => {
      return owner?.text === name && attribute && attributes && !attributes.includes(attribute.text);
    });
    return [
      { ...note, text: `${name} ${note.text}` },
      ...noteOn(
        lacking.map(({ text }) => text),
        (list) => limit(`Code that uses ${list} fails: nothing here supplies that.`),
      ),
    ];
  });
}
