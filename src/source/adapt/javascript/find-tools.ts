import type * as Ast from 'acorn';
import { isFunction, keyName, memberName } from '../../javascript/nodes.ts';
import { holderName } from '../../javascript/tool-objects.ts';
import { literalValue } from '../../parameters/javascript/literals.ts';
import type { Adapter, JavaScriptFramework } from '../types.ts';
import { nodesIn, type JavaScriptModule, type NodePath } from './module.ts';

export interface JavaScriptTool {
  /** The call that makes the tool, or an object that is one as it stands. */
  node: Ast.CallExpression | Ast.NewExpression | Ast.ObjectExpression;
  /** The nodes around it, innermost first. */
  ancestors: Ast.AnyNode[];
  /** The nearest variable, key or function that it is under. */
  holder: string;
  /** The object that holds its options. */
  definition?: Ast.ObjectExpression;
  options: Map<string, Ast.AnyNode>;
  execute: Ast.AnyNode | undefined;
  /** Some of its options come from elsewhere. */
  isPartlyUnknown: boolean;
}

const SCHEMA_KEYS = ['inputSchema', 'parameters', 'schema'];

export function findTools(
  module: JavaScriptModule,
  { makers, registrars = [] }: JavaScriptFramework,
): JavaScriptTool[] {
  const bindings = module.statements().flatMap((statement) => statement.bindings);
  const imported = new Map(bindings.map(({ local, imported }) => [local, imported]));
  const isMaker = (callee: Ast.AnyNode): boolean => {
    if (callee.type === 'Identifier') return makers.includes(imported.get(callee.name) ?? callee.name);
    const isOnModule =
      callee.type === 'MemberExpression' &&
      callee.object.type === 'Identifier' &&
      imported.has(callee.object.name);
    return isOnModule && makers.includes(memberName(callee) ?? '');
  };

  return nodesIn(module.program).flatMap((place) => {
    const { node } = place;
    if (
      node.type === 'CallExpression' &&
      node.callee.type === 'MemberExpression' &&
      registrars.includes(memberName(node.callee) ?? '')
    )
      return registered(module, node, place);
    const isMade = (node.type === 'CallExpression' || node.type === 'NewExpression') && isMaker(node.callee);
    const isBare = node.type === 'ObjectExpression' && place.parent?.node.type === 'Property';
    if (!isMade && !isBare) return [];
    const values =
      node.type === 'ObjectExpression' ? [node] : node.arguments.map((each) => module.resolve(each));
    const definition = values.findLast((value) => value?.type === 'ObjectExpression');
    const options = optionsOf(definition);
    const ancestors = ancestorsOf(place);
    // Without `execute`, only its place in `tools: { name: {...} }` shows that it is a tool.
    const isMeant = options.has('execute') || holderName(ancestors[2]) === 'tools';
    if (isBare && !(isMeant && SCHEMA_KEYS.some((key) => options.has(key)))) return [];

    const first = values.length > 1 ? values[0] : undefined;
    return {
      node,
      ancestors,
      holder: ancestors.map(nameOfHolder).find(Boolean) ?? '',
      definition,
      options,
      execute: module.resolve(options.get('execute') ?? options.get('func')) ?? first,
      isPartlyUnknown: !definition || definition.properties.some(({ type }) => type === 'SpreadElement'),
    };
  });
}

function registered(module: JavaScriptModule, node: Ast.CallExpression, place: NodePath): JavaScriptTool {
  // The call is rewritten without its server.
  module.forget(node.callee);
  const name = literalValue(module.resolve(node.arguments[0]));
  const holder = typeof name === 'string' ? name : 'tool';
  return {
    node,
    ancestors: ancestorsOf(place),
    holder,
    options: new Map(),
    execute: node.arguments.at(-1),
    isPartlyUnknown: false,
  };
}

/** The tool's name, if the source shows it. */
export function nameOf({ options, holder }: JavaScriptTool): string {
  const name = literalValue(options.get('name') ?? options.get('id'));
  return typeof name === 'string' ? name : holder;
}

export function needs(
  module: JavaScriptModule,
  { execute, options }: JavaScriptTool,
  { when }: Adapter,
): boolean {
  if (when === 'always') return true;
  if (!isFunction(execute)) return false;
  if (when === 'second-parameter') return execute.params.length > 1;

  const schema = module.resolve(options.get('inputSchema'));
  const hasSuchInput =
    schema && nodesIn(schema).some(({ node }) => node.type === 'Property' && keyName(node) === 'context');
  const [first] = execute.params;
  const isWrapper = (key: string | undefined): boolean =>
    key === 'runtimeContext' || (key === 'context' && !hasSuchInput);
  if (first?.type === 'ObjectPattern')
    return first.properties.some((each) => each.type === 'Property' && isWrapper(keyName(each)));
  const isFirst = (node: Ast.AnyNode | null | undefined): boolean =>
    node?.type === 'Identifier' && first?.type === 'Identifier' && node.name === first.name;
  return nodesIn(execute.body).some(({ node }) => {
    if (node.type === 'MemberExpression') return isFirst(node.object) && isWrapper(memberName(node));
    if (node.type !== 'VariableDeclarator' || !isFirst(node.init) || node.id.type !== 'ObjectPattern')
      return false;
    return node.id.properties.some((each) => each.type === 'Property' && isWrapper(keyName(each)));
  });
}

function optionsOf(definition: Ast.ObjectExpression | undefined): Map<string, Ast.AnyNode> {
  const properties = definition?.properties.filter((each) => each.type === 'Property') ?? [];
  return new Map(properties.map((property) => [keyName(property) ?? '', property.value]));
}

function ancestorsOf({ parent }: NodePath): Ast.AnyNode[] {
  return parent ? [parent.node, ...ancestorsOf(parent)] : [];
}

function nameOfHolder(node: Ast.AnyNode): string {
  return node.type === 'FunctionDeclaration' ? (node.id?.name ?? '') : holderName(node);
}
