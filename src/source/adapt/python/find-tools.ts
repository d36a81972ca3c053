import { asText } from '../../../schema/json.ts';
import { valuesOf } from '../../parameters/python/entry.ts';
import { literalValue } from '../../parameters/python/literals.ts';
import {
  argumentsOf,
  assignmentOf,
  child,
  descendantsOf,
  lastName,
  sibling,
  statementsOf,
  type Node,
} from '../../parameters/python/tree.ts';
import type { PythonFramework } from '../types.ts';
import type { PythonModule } from './statements.ts';

type Mark = PythonFramework['marks'][number];

export interface PythonTool {
  mark: Mark;
  /** What makes it a tool. */
  node: Node;
  name: string;
  /** Its function, or the class of a tool that is only a schema. `undefined` if the file does not show it. */
  definition: Node | undefined;
  /** The class whose method it is. */
  owner?: Node;
  /** The expression that stands in place of a function, such as a lambda or `search.run`. */
  callable?: Node;
  options: Map<string, Node>;
}

const DECORATORS = /^(tool|function_tool)$/;
const MAKERS = /^(tool|function_tool|add_tool|from_function|Tool|StructuredTool)$/;

const FINDERS: Record<Mark, (node: Node, module: PythonModule) => Omit<PythonTool, 'mark' | 'node'>[]> = {
  /** `@tool` and `@mcp.tool(...)`. */
  decorator(node, module) {
    if (node.kind !== 'Decorator' || !DECORATORS.test(decoratorName(node, module))) return [];
    const definition = node.parent?.children.at(-1);
    const { positional, keywords } = argumentsOf(node);
    return [
      { name: asText(literalValue(positional[0])) || nameOf(definition), definition, options: keywords },
    ];
  },

  /** `mcp.add_tool(f)`, `mcp.tool(...)(f)` and `StructuredTool.from_function(func=f)`. */
  call(node, { values }) {
    if (node.kind !== 'CallExpression' || !MAKERS.test(lastName(node))) return [];
    const { positional, keywords } = argumentsOf(node);
    const target = keywords.get('func') ?? keywords.get('fn') ?? keywords.get('coroutine') ?? positional[0];
    if (!target || target.kind === 'String' || MAKERS.test(lastName(target))) return [];
    const value = target.kind === 'VariableName' ? values.get(target.text) : undefined;
    if (value?.kind === 'CallExpression' && MAKERS.test(lastName(value))) return [];
    const options = new Map([...argumentsOf(node.children[0]).keywords, ...keywords]);
    return [
      {
        name: lastName(target),
        definition: value?.kind === 'FunctionDefinition' ? value : undefined,
        callable: keywords.has('func') && target.kind !== 'VariableName' ? target : undefined,
        options,
      },
    ];
  },

  /** A subclass of `BaseTool`, whose attributes are its options. */
  subclass(node) {
    if (
      node.kind !== 'ClassDefinition' ||
      !argumentsOf(node).positional.some((base) => lastName(base) === 'BaseTool')
    )
      return [];
    const options = valuesOf(statementsOf(child(node, 'Body')));
    return [
      { name: nameOf(node), definition: options.get('_run') ?? options.get('_arun'), owner: node, options },
    ];
  },

  /** The public methods of `class Tools`. */
  'tools-class'(node) {
    if (node.kind !== 'ClassDefinition' || nameOf(node) !== 'Tools') return [];
    return publicMethodsOf(node).map(([name, definition]) => ({
      name,
      definition,
      owner: node,
      options: new Map(),
    }));
  },

  /** A plain function in `tools=[...]`, `tools = [...]`, `bind_tools([...])` or `ToolNode([...])`. */
  listed(node, { values }) {
    const list = node.parent;
    if (node.kind !== 'VariableName' || list?.kind !== 'ArrayExpression') return [];
    const holder =
      sibling(list, -1)?.kind === 'AssignOp' ? assignedName(list) : lastName(list.parent?.parent);
    const definition = values.get(node.text);
    if (!/(^|_)tools$|^ToolNode$/i.test(holder) || definition?.kind !== 'FunctionDefinition') return [];
    return [{ name: node.text, definition, options: new Map() }];
  },

  /** `Tool(name=..., inputSchema=...)`, which one function serves with all the others. */
  'tool-list'(node, { root, values }) {
    if (node.kind !== 'CallExpression' || lastName(node) !== 'Tool') return [];
    const options = argumentsOf(node).keywords;
    if (!options.has('inputSchema') && !options.has('input_schema')) return [];
    const decorated = root.children.find((each) => /^@\w+\.call_tool\b/.test(each.text));
    return [{ name: '', definition: decorated?.children.at(-1) ?? values.get(handlerName(root)), options }];
  },
};

export function findTools(module: PythonModule, marks: Mark[]): PythonTool[] {
  const all = descendantsOf(module.root).flatMap((node) =>
    marks.flatMap((mark) => FINDERS[mark](node, module).map((found) => ({ ...found, mark, node }))),
  );
  // A function is often listed twice, or has a decorator too.
  const known = new Set(all.flatMap(({ mark, definition }) => (mark === 'listed' ? [] : [definition])));
  return all.filter(
    ({ mark, definition }) => mark !== 'listed' || (!known.has(definition) && known.add(definition)),
  );
}

export function publicMethodsOf(node: Node): [name: string, definition: Node][] {
  if (node.kind !== 'ClassDefinition') return [];
  return [...valuesOf(statementsOf(child(node, 'Body')))]
    .filter(([name, value]) => value.kind === 'FunctionDefinition' && !name.startsWith('_'))
    .filter(
      ([, { parent }]) => !parent?.children.some(({ text }) => /^@(property|\w+\.setter)\s*$/.test(text)),
    );
}

/** The function of `Server(on_call_tool=...)`, as version 2 of the MCP SDK names it. */
export function handlerName(holder: Node): string {
  return /\bon_call_tool ?= ?(\w+)/.exec(holder.text)?.[1] ?? '';
}

/** The name before the `=`, in an assignment or among arguments. */
function assignedName(value: Node): string {
  return (value.parent && assignmentOf(value.parent)?.name) ?? sibling(value, -2)?.text ?? '';
}

export function nameOf(definition: Node | undefined): string {
  return child(definition, 'VariableName')?.text ?? '';
}

/** Its last part, by the name that it was imported under. */
function decoratorName(decorator: Node, { bindings }: PythonModule): string {
  const name = decorator.children.findLast(({ kind }) => kind === 'VariableName')?.text ?? '';
  return bindings.find(({ local }) => local === name)?.imported ?? name;
}
