import { ancestorsOf, child, descendantsOf, itemsOf, type Node } from './tree.ts';

/** One place where a variable is read. */
interface Mention {
  name: string;
  node: Node;
  /** The function, class or comprehension that binds the name; `undefined` for the module and beyond. */
  scope: Node | undefined;
}

export interface Scopes {
  mentions: Mention[];
  /** Every name that the module binds. */
  defined: Set<string>;
  /** Those that it binds by assignment. */
  variables: Set<string>;
}

type Role = 'read' | 'variable' | 'definition' | 'global' | 'label';

const GROUPINGS = ['TupleExpression', 'ArrayExpression', 'ParenthesizedExpression'];

export function isDefinition({ kind }: Node): boolean {
  return kind === 'FunctionDefinition' || kind === 'LambdaExpression' || kind === 'ClassDefinition';
}

/** The branch under `if __name__ == "__main__":`, which never runs. */
export function isUnderMainGuard(node: Node): boolean {
  if (node.kind !== 'Body' || node.parent?.kind !== 'IfStatement' || node.parent.children[2] !== node)
    return false;
  const test = node.parent.children[1]?.text.replace(/[\s'"()]/g, '');
  return test === '__name__==__main__' || test === '__main__==__name__';
}

export function readScopes(module: Node): Scopes {
  const scopes: Scopes = { mentions: [], defined: new Set(), variables: new Set() };
  const locals = new Map<Node, Map<string, Role>>();
  const reads: Node[] = [];

  for (const node of descendantsOf(module, (each) => !isUnderMainGuard(each))) {
    if (node.kind !== 'VariableName' || !node.parent) continue;
    const role = roleOf(node.parent, node.index);
    if (role === 'read') reads.push(node);
    if (role === 'read' || role === 'label') continue;
    const scope = bindingScope(node);
    if (scope) {
      const names = locals.get(scope) ?? new Map<string, Role>();
      if (!names.has(node.text)) locals.set(scope, names.set(node.text, role));
    }
    if (!scope || role === 'global') scopes.defined.add(node.text);
    if (!scope && role === 'variable') scopes.variables.add(node.text);
  }
  for (const node of reads) {
    const name = node.text;
    const scope = scopesAround(node).find((each) => locals.get(each)?.has(name));
    scopes.mentions.push({
      name,
      node,
      scope: scope && locals.get(scope)?.get(name) !== 'global' ? scope : undefined,
    });
  }
  return scopes;
}

function isComprehension(node: Node): boolean {
  return node.kind.endsWith('ComprehensionExpression') || (node.kind === 'ArgList' && !!child(node, 'for'));
}

/** Innermost first. Defaults and the first iterable are read outside, and methods do not see their class. */
function scopesAround(node: Node): Node[] {
  const scopes: Node[] = [];
  let inner = node;
  for (const outer of ancestorsOf(node)) {
    const isInBody = isDefinition(outer) && inner === outer.children.at(-1);
    if (isInBody && (outer.kind !== 'ClassDefinition' || !scopes.some(isDefinition))) scopes.push(outer);
    if (
      isComprehension(outer) &&
      inner !== outer.children[outer.children.findIndex(({ kind }) => kind === 'in') + 1]
    )
      scopes.push(outer);
    inner = outer;
  }
  return scopes;
}

function bindingScope(node: Node): Node | undefined {
  const { parent } = node;
  if (parent?.kind === 'ParamList') return parent.parent;
  return scopesAround(node).find((scope) => parent?.kind !== 'NamedExpression' || !isComprehension(scope));
}

function roleOf(parent: Node, index: number): Role {
  const { kind, children } = parent;
  const before = children[index - 1]?.kind;
  const after = children[index + 1]?.kind;
  if (GROUPINGS.includes(kind) && parent.parent)
    return roleOf(parent.parent, parent.index) === 'variable' ? 'variable' : 'read';
  switch (kind) {
    case 'FunctionDefinition':
    case 'ClassDefinition':
    case 'TypeParam':
      return 'definition';
    case 'TypeDefinition':
      return before === 'type' ? 'definition' : 'read';
    case 'ImportStatement':
      return isImported(parent, index) ? 'definition' : 'label';
    case 'ScopeStatement':
      return children[0]?.kind === 'global' ? 'global' : 'label';
    case 'ParamList':
      return itemsOf(parent).some(
        (item) => item.find((each) => each.kind === 'VariableName') === children[index],
      )
        ? 'variable'
        : 'read';
    case 'AssignStatement':
      return after === 'TypeDef' || index < children.findLastIndex((each) => each.kind === 'AssignOp')
        ? 'variable'
        : 'read';
    case 'NamedExpression':
    case 'CapturePattern':
      return index === 0 ? 'variable' : 'read';
    case 'KeywordPattern':
      return 'label';
    case 'WithStatement':
      return children.slice(0, index).some((each) => each.kind === 'as') && after !== 'as'
        ? 'variable'
        : 'read';
  }
  if (kind === 'ArgList' && after === 'AssignOp')
    return children[index + 1]?.text === ':=' ? 'variable' : 'label';
  if (before === 'as') return 'variable';
  if (kind !== 'ForStatement' && !isComprehension(parent)) return 'read';
  const keyword = children.slice(0, index).findLast((each) => each.kind === 'for' || each.kind === 'in');
  return keyword?.kind === 'for' ? 'variable' : 'read';
}

function isImported({ children }: Node, index: number): boolean {
  const isListed = index > children.findIndex(({ kind }) => kind === 'import');
  return isListed && children[index - 1]?.kind !== '.' && children[index + 1]?.kind !== 'as';
}
