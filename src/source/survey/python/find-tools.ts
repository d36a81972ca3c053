// The places at which Python code gives a framework a tool. The frameworks differ little in how they spell that.
import { asText } from '../../../schema/json.ts';
import { literalValue } from '../../parameters/python/literals.ts';
import {
  ancestorsOf,
  argumentsOf,
  assignmentOf,
  descendantsOf,
  itemsOf,
  lastName,
  sibling,
  type Node,
} from '../../parameters/python/tree.ts';
import { membersOf, nameOf, publicMethodsOf, type PythonModule } from './module.ts';

export interface PythonTool {
  /** What makes it a tool. */
  node: Node;
  /** Its name if no option gives another. */
  name: string;
  /** Its function. `undefined` if no file shows it. */
  definition: Node | undefined;
  options: Map<string, Node>;
  /** One function serves it with all the other tools of its server. */
  isListed?: boolean;
}

/** A file with the files that it imports. */
export interface Scope {
  module: PythonModule;
  /** Every definition and value by name, at any depth. The file's own top level wins. */
  values: Map<string, Node>;
}

type Finder = (node: Node, scope: Scope) => Omit<PythonTool, 'node'>[];

const DECORATORS = /^(tool|tool_plain|function_tool)$/;
const MAKERS =
  /^(tool|tool_plain|function_tool|add_tool|add_function|from_function|from_defaults|from_schema|(Structured|Function|LongRunningFunction)?Tool)$/;
const FUNCTION_OPTIONS = ['func', 'fn', 'function', 'coroutine', 'async_fn', 'on_invoke_tool'];
const TOOL_METHODS = ['_run', '_arun', 'forward'];

/** `@tool` and `@mcp.tool(...)`. */
const decorated: Finder = (node, { module }) => {
  const name = node.children.findLast(({ kind }) => kind === 'VariableName')?.text ?? '';
  if (node.kind !== 'Decorator' || !DECORATORS.test(module.originalName(name))) return [];
  const definition = node.parent?.children.at(-1);
  const { positional, keywords } = argumentsOf(node);
  if (positional[0]) keywords.set('name', positional[0]);
  return [{ name: nameOf(definition), definition, options: keywords }];
};

/** `mcp.add_tool(f)`, `mcp.tool(...)(shop.find)` and `StructuredTool.from_function(func=f)`. */
const made: Finder = (node, { module, values }) => {
  if (node.kind !== 'CallExpression' || !MAKERS.test(module.originalName(lastName(node)))) return [];
  const { positional, keywords } = argumentsOf(node);
  const [first, second] = positional;
  const isNamedFirst = typeof literalValue(first) === 'string';
  const target =
    FUNCTION_OPTIONS.map((key) => keywords.get(key)).find(Boolean) ?? (isNamedFirst ? second : first);
  const options = new Map([...argumentsOf(node.children[0]).keywords, ...keywords]);
  const [named] = [first, argumentsOf(node.children[0]).positional[0]].filter((each) =>
    asText(literalValue(each)),
  );
  if (named) options.set('name', named);
  return valuesTakenBy(target).flatMap((each) => {
    const value = values.get(module.originalName(lastName(each)));
    const isTool = [each, value].some(
      (made) => made?.kind === 'CallExpression' && MAKERS.test(lastName(made)),
    );
    if (isTool || value?.kind === 'ClassDefinition') return [];
    // What a function gives is not that function.
    if (each.kind === 'CallExpression') return { name: '', definition: undefined, options };
    const definition =
      each.kind === 'LambdaExpression' ? each : value?.kind === 'FunctionDefinition' ? value : undefined;
    return {
      name: nameOf(definition?.kind === 'FunctionDefinition' ? definition : undefined) || lastName(each),
      definition,
      options,
    };
  });
};

/** The node itself or, if it is the variable of a loop over a list, the items of that. */
function valuesTakenBy(node: Node | undefined): Node[] {
  if (!node) return [];
  const loop = ancestorsOf(node).find(
    ({ kind, children }) => kind === 'ForStatement' && children[1]?.text === node.text,
  );
  const list = loop?.children[3];
  return list && /^(Array|Tuple)Expression$/.test(list.kind) ? itemsOf(list).flat() : [node];
}

/** A subclass of `BaseTool`, whose attributes are its options, with each instance that is given a name. */
const subclass: Finder = (node, { module, values }) => {
  const isInstance = node.kind === 'CallExpression' && argumentsOf(node).keywords.has('name');
  const definition = isInstance ? values.get(lastName(node)) : node;
  const line = definition?.kind === 'ClassDefinition' ? lineageOf(definition, values) : [];
  const bases = line.flatMap((each) =>
    argumentsOf(each).positional.map((base) => module.originalName(lastName(base))),
  );
  const options = new Map(line.toReversed().flatMap((each) => [...membersOf(each)]));
  if (bases.includes('BaseToolSpec') && !isInstance)
    return [options.get('spec_functions')]
      .flatMap((list) => [literalValue(list) ?? []].flat())
      .map((name) => asText([name].flat()[0]))
      .map((name) => ({ name, definition: options.get(name), options: new Map() }));

  const method = TOOL_METHODS.map((name) => options.get(name)).find(Boolean);
  if (!method || !bases.some((base) => /^(BaseTool|Tool)$/.test(base))) return [];
  const isBase =
    !options.has('name') && module.nodes.some((each) => each !== node && mentionsClass(each, nameOf(node)));
  if (isInstance) for (const [key, value] of argumentsOf(node).keywords) options.set(key, value);
  return !isInstance && isBase ? [] : [{ name: nameOf(definition), definition: method, options }];
};

function lineageOf(definition: Node, values: Map<string, Node>): Node[] {
  const line = new Set([definition]);
  for (const each of line)
    for (const base of argumentsOf(each).positional.map((name) => values.get(lastName(name))))
      if (base?.kind === 'ClassDefinition') line.add(base);
  return [...line];
}

/** It extends the class, or makes an instance that has a name. */
function mentionsClass(node: Node, name: string): boolean {
  const { positional, keywords } = argumentsOf(node);
  if (node.kind === 'ClassDefinition') return positional.some(({ text }) => text === name);
  return node.kind === 'CallExpression' && lastName(node) === name && keywords.has('name');
}

/** The public methods of Open WebUI's `class Tools`. */
const toolkit: Finder = (node) =>
  node.kind === 'ClassDefinition' && nameOf(node) === 'Tools'
    ? publicMethodsOf(node).map(([name, definition]) => ({ name, definition, options: new Map() }))
    : [];

/** `Tool(name=..., inputSchema=...)`, or a dict of the same, on a low-level MCP server. */
const onLowLevelServer: Finder = (node, { module, values }) => {
  const isDict = node.kind === 'DictionaryExpression';
  if (!isDict && !(node.kind === 'CallExpression' && module.originalName(lastName(node)).endsWith('Tool')))
    return [];
  const entries = itemsOf(node).flatMap(([key, , value]) =>
    value ? [[asText(literalValue(key)), value] as const] : [],
  );
  const options = isDict ? new Map(entries) : argumentsOf(node).keywords;
  if (!options.has('name') || !(options.has('inputSchema') || options.has('input_schema'))) return [];
  if (options.get('name')?.text === 'self.name') options.set('name', nameOfInstance(node) ?? node);
  const decorated = module.nodes.find(
    ({ kind, text }) => kind === 'DecoratedStatement' && /^@[\w.]+\.call_tool\b/.test(text),
  );
  const handler =
    decorated?.children.at(-1) ??
    values.get(/\bon_call_tool ?= ?(?:\w+\.)?(\w+)/.exec(module.source)?.[1] ?? '');
  return isDict && !handler ? [] : [{ name: '', definition: handler, options, isListed: true }];
};

/** Where each tool is a class: its `name`, or what it hands its base's constructor. */
function nameOfInstance(node: Node): Node | undefined {
  const members = membersOf(ancestorsOf(node).find(({ kind }) => kind === 'ClassDefinition'));
  const constructor = members.get('__init__');
  const call = (constructor ? descendantsOf(constructor) : []).find(
    ({ kind, text }) => kind === 'CallExpression' && text.startsWith('super().__init__('),
  );
  return members.get('name') ?? argumentsOf(call).positional[0] ?? argumentsOf(call).keywords.get('name');
}

/** A plain function in `tools=[...]`, `tools = [...]`, `bind_tools([...])` or `ToolNode([...])`. */
const inList: Finder = (node, { module, values }) => {
  const list = node.parent;
  if (!/^(VariableName|MemberExpression)$/.test(node.kind) || list?.kind !== 'ArrayExpression') return [];
  const assigned = (list.parent && assignmentOf(list.parent)?.name) ?? sibling(list, -2)?.text ?? '';
  const holder = sibling(list, -1)?.kind === 'AssignOp' ? assigned : lastName(list.parent?.parent);
  const definition = values.get(module.originalName(lastName(node)));
  const isHolder = /(^|_)tools$|^ToolNode$|^create_\w*agent$|Toolset$/i.test(holder);
  if (!isHolder || definition?.kind !== 'FunctionDefinition') return [];
  const isMarked = definition.parent?.children.some((each) => decorated(each, { module, values }).length > 0);
  return isMarked ? [] : [{ name: nameOf(definition), definition, options: new Map() }];
};

export function findTools(scope: Scope, takesFunctions: boolean): PythonTool[] {
  const find = (finders: Finder[]): PythonTool[] =>
    scope.module.nodes.flatMap((node) =>
      finders.flatMap((finder) => finder(node, scope).map((found) => ({ ...found, node }))),
    );
  const marked = find([decorated, made, subclass, toolkit, onLowLevelServer]);
  const listed = takesFunctions ? find([inList]) : [];
  return [
    ...marked,
    ...listed.filter(({ definition }) => !marked.some((each) => each.definition === definition)),
  ];
}
