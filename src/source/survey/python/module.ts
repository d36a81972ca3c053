import { topLevelOf, valuesOf } from '../../parameters/python/entry.ts';
import {
  child,
  descendantsOf,
  itemsOf,
  parsePython,
  statementsOf,
  type Node,
} from '../../parameters/python/tree.ts';
import type { Declaration } from '../types.ts';

/** One parsed file of a project. */
export class PythonModule {
  readonly path: string;
  readonly source: string;
  readonly root: Node;
  readonly nodes: Node[];
  /** What its top level defines or assigns. */
  readonly values: Map<string, Node>;
  /** At any depth. */
  readonly imports: Declaration[];

  /** @throws SourceError */
  constructor(path: string, source: string) {
    this.path = path;
    this.source = source;
    this.root = parsePython(source);
    this.nodes = descendantsOf(this.root);
    this.values = valuesOf(topLevelOf(this.root));
    this.imports = this.nodes.flatMap(importsBy);
  }

  lineOf({ start }: Node): number {
    return this.source.slice(0, start).split('\n').length;
  }

  /** The name that an import gives, as its module has it. */
  originalName(name: string): string {
    return this.imports.find((each) => each.name === name)?.imported?.name || name;
  }
}

function importsBy(node: Node): Declaration[] {
  if (node.kind !== 'ImportStatement') return [];
  const keyword = node.children.findIndex(({ kind }) => kind === 'import');
  const textOf = (nodes: Node[]): string => nodes.map(({ text }) => text).join('');
  const from = textOf(node.children.slice(1, Math.max(keyword, 1)));
  return itemsOf({ ...node, children: node.children.slice(keyword + 1) }).map((item) => {
    const alias = item.at(-2)?.kind === 'as' ? item.at(-1)?.text : undefined;
    const path = textOf(alias ? item.slice(0, -2) : item);
    return {
      name: alias ?? item[0]?.text ?? '',
      code: '',
      imported: { module: from || path, name: from && path },
    };
  });
}

export function nameOf(definition: Node | undefined): string {
  return child(definition, 'VariableName')?.text ?? '';
}

export function membersOf(definition: Node | undefined): Map<string, Node> {
  return valuesOf(statementsOf(child(definition, 'Body')));
}

export function publicMethodsOf(node: Node): [name: string, definition: Node][] {
  const isProperty = ({ parent }: Node): boolean =>
    !!parent?.children.some(({ text }) => /^@(property|\w+\.setter)\s*$/.test(text));
  return [...(node.kind === 'ClassDefinition' ? membersOf(node) : [])].filter(
    ([name, value]) => value.kind === 'FunctionDefinition' && !name.startsWith('_') && !isProperty(value),
  );
}
