import type { Node } from '../../parameters/python/tree.ts';
import { ifItParses, type Syntax } from '../own-modules.ts';
import type { OwnModules } from '../types.ts';
import { PythonModule, type PythonStatement } from './statements.ts';

export const PYTHON_SYNTAX: Syntax<PythonStatement> = {
  statementsOf: (source) => new PythonModule(source).statements(),
  alias: ({ local, imported }) => `${local} = ${imported}`,
  allowsRepeats: true,
};

/** A module's values with the classes and constants of the project's other files, which its annotations may name. */
export function valuesWithOwn(module: PythonModule, imports: OwnModules | undefined): Map<string, Node> {
  const values = new Map(module.values);
  const others = new Set(imports?.values());
  for (const other of others) {
    for (const further of other.imports.values()) others.add(further);
    const theirs = ifItParses(() => new PythonModule(other.source).values) ?? [];
    for (const [name, value] of theirs) if (!values.has(name)) values.set(name, value);
  }
  return values;
}
