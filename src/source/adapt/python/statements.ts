import MagicString from 'magic-string';
import { topLevelOf, valuesOf } from '../../parameters/python/entry.ts';
import { stringStatement } from '../../parameters/python/literals.ts';
import { isUnderMainGuard, readScopes } from '../../parameters/python/scopes.ts';
import {
  ancestorsOf,
  child,
  descendantsOf,
  itemsOf,
  parsePython,
  sibling,
  type Node,
} from '../../parameters/python/tree.ts';
import { oneLine } from '../../parameters/schemas.ts';
import { countLines, type ImportedName, type Statement } from '../slice.ts';

export interface PythonStatement extends Statement {
  node: Node;
  /** Those of `uses` that are read outside annotations, and so must have a value. */
  evaluates: string[];
}

const BLOCKS =
  /^(Body|MatchBody|MatchClause|(Function|Class)Definition|(Decorated|If|For|While|With|Try|Match)Statement)$/;
const DEMO_CALL = /^(p?print|display|load_dotenv|dotenv\.load_dotenv|uvicorn\.run)\(/;

/** A Python file as top-level statements. */
export class PythonModule {
  readonly source: string;
  readonly root: Node;
  readonly values: Map<string, Node>;
  /** What its top level imports. */
  readonly bindings: ImportedName[];
  /** The comments and docstring at the top, where a licence is. */
  readonly header: string;
  /** For each statement, the places where it reads a name of the module's. */
  readonly #reads = new Map<Node | undefined, Node[]>();

  /** @throws SourceError */
  constructor(source: string) {
    this.source = `${source}\n`;
    this.root = parsePython(source);
    const topLevel = topLevelOf(this.root);
    this.values = valuesOf(topLevel);
    this.bindings = topLevel.flatMap(bindingsOf);
    const [first] = this.root.children;
    const hasDocstring = first && stringStatement(first);
    this.header = source.slice(0, hasDocstring ? endOf(first) : first?.start).trimEnd();
    for (const { node, scope } of readScopes(this.root).mentions) {
      if (scope) continue;
      const top = topStatementOf(node);
      const reads = this.#reads.get(top) ?? [];
      reads.push(node);
      this.#reads.set(top, reads);
    }
  }

  lineOf({ start }: Node): number {
    return countLines(this.source.slice(0, start));
  }

  /**
   * The statements as they are without `cuts`, which are decorators and methods. An annotation that mentions one of
   * `undefinedNames` is put in quotes, because Python before 3.14 would evaluate it.
   */
  statements(cuts: Node[] = [], undefinedNames: string[] = []): PythonStatement[] {
    const code = new MagicString(this.source);
    for (const cut of cuts) code.remove(...this.#linesOf(cut));
    const cutSet = new Set(cuts);
    const isKept = (node: Node): boolean => !ancestorsOf(node).some((each) => cutSet.has(each));
    const mentions = [...this.#reads.values()]
      .flat()
      .filter((read) => undefinedNames.includes(read.text) && isKept(read));
    for (const annotation of new Set(mentions.map(annotationAround)))
      if (annotation)
        code.update(annotation.start, endOf(annotation), JSON.stringify(oneLine(annotation.text)));

    let from = this.header.length;
    let line = countLines(this.header);
    return this.root.children.flatMap((node) => {
      if (node.start < from) return [];
      const end = this.#lineEnd(node);
      const place = {
        line: line + countLines(this.source.slice(from, node.start)) - 1,
        text: code.slice(from, end),
      };
      line += countLines(this.source.slice(from, end)) - 1;
      from = end;
      return { ...place, ...this.#describe(node, (this.#reads.get(node) ?? []).filter(isKept)) };
    });
  }

  /** A method goes with the comments and blank lines above it. */
  #linesOf(node: Node): [start: number, end: number] {
    const before = node.kind === 'Decorator' ? undefined : sibling(node, -1);
    return before
      ? [this.#lineEnd(before), this.#lineEnd(node)]
      : [this.source.lastIndexOf('\n', node.start) + 1, this.#lineEnd(node) + 1];
  }

  #lineEnd(node: Node): number {
    return this.source.indexOf('\n', endOf(node));
  }

  #describe(node: Node, reads: Node[]): Omit<PythonStatement, 'line' | 'text'> {
    const alone = { ...node, kind: 'Script', children: [node] };
    const bindings = topLevelOf(alone).flatMap(bindingsOf);
    const defines = [...readScopes(alone).defined].filter((name) => isBoundAtTop(node, name));
    const isDefinition = bindings.length > 0 || definesOnly(node);
    const others = reads.filter(({ text }) => isDefinition || !defines.includes(text));
    const uses = others.map(({ text }) => text);
    // A decorator of the code's own may enter its function in a table.
    const registers = node.children.some(
      (each) =>
        each.kind === 'Decorator' &&
        uses.includes(each.children[1]?.text ?? '') &&
        this.#isOwnFunction(each.children[1]),
    );
    return {
      node,
      defines,
      uses,
      evaluates: others.filter((read) => !annotationAround(read)).map(({ text }) => text),
      bindings,
      isDefinition,
      hasEffect: !isDefinition || registers,
      isStartUp: node.children.some(isUnderMainGuard) || DEMO_CALL.test(node.text),
    };
  }

  #isOwnFunction(name: Node | undefined): boolean {
    return this.values.get(name?.text ?? '')?.kind === 'FunctionDefinition';
  }
}

/** `global name` in a function makes it known to the module, though that function is not its definition. */
function isBoundAtTop(node: Node, name: string): boolean {
  const definition = node.kind === 'DecoratedStatement' ? node.children.at(-1) : node;
  return (
    !/^(Function|Class)Definition$/.test(definition?.kind ?? '') ||
    child(definition, 'VariableName')?.text === name
  );
}

function annotationAround(node: Node): Node | undefined {
  return ancestorsOf(node)
    .find(({ kind }) => kind === 'TypeDef')
    ?.children.at(-1);
}

function definesOnly(node: Node): boolean {
  if (node.kind === 'AssignStatement') return node.children[0]?.kind !== 'MemberExpression';
  return /^(DecoratedStatement|(Function|Class|Type)Definition)$/.test(node.kind);
}

export function topStatementOf(node: Node): Node {
  return ancestorsOf(node).at(-2) ?? node;
}

/** A block's node runs on over the blank lines and comments after it. */
export function endOf(node: Node): number {
  const last = node.children.at(-1);
  return last && BLOCKS.test(node.kind) ? endOf(last) : node.start + node.text.trimEnd().length;
}

/** What a statement imports, if it is an import. */
export function bindingsOf(node: Node): ImportedName[] {
  if (node.kind !== 'ImportStatement') return [];
  const keyword = node.children.findIndex(({ kind }) => kind === 'import');
  const textOf = (nodes: Node[]): string => nodes.map(({ text }) => text).join('');
  const from = textOf(node.children.slice(1, Math.max(keyword, 1)));
  return itemsOf({ ...node, children: node.children.slice(keyword + 1) }).map((item) => {
    const alias = item.at(-2)?.kind === 'as' ? item.at(-1)?.text : undefined;
    const path = textOf(alias ? item.slice(0, -2) : item);
    const local = alias ?? item[0]?.text ?? '';
    return { local, imported: alias ? (path.split('.').at(-1) ?? '') : local, module: from || path };
  });
}

/** Imports at any depth. */
export function importedModules(statements: PythonStatement[]): string[] {
  return statements
    .flatMap(({ node }) => [node, ...descendantsOf(node)])
    .flatMap(bindingsOf)
    .map(({ module }) => module);
}
