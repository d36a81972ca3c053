// Has a module report what a tool that points into it must know: which name holds each tool, and what start-up awaits.
import type * as Ast from 'acorn';
import { ancestor, full } from 'acorn-walk';
import type MagicString from 'magic-string';
import type { Factory, FilePlan } from '../../tool/program.ts';
import { planEntry } from './entry.ts';
import { HOOKS } from './module-syntax.ts';
import { calleeName, isFunction, keyName } from './nodes.ts';
import { DEFAULT_EXPORT, outline } from './outline.ts';
import { factoryNames, holderName } from './tool-objects.ts';

const MAKERS =
  /^(tool|dynamicTool|createTool|registerTool|addTools?|setRequestHandler|Dynamic(Structured)?Tool)$/;
const SCHEMA_KEYS = ['inputSchema', 'parameters'];

/** `defaultName` is the variable that holds a default export with no name of its own. */
export function reportStartup(program: Ast.Program, code: MagicString, defaultName: string): void {
  const wrap = ({ start, end }: Ast.Node, before: string): void =>
    void code.prependRight(start, `${HOOKS}.${before}`).prependLeft(end, ')');
  const makers = [...factoryNames(program), 'dynamicTool'];
  ancestor(program, {
    CallExpression(call, _state, ancestors) {
      const parent = ancestors.at(-2);
      if (call.optional || parent?.type === 'ExpressionStatement') return;
      if (makers.includes(calleeName(call) ?? '')) {
        const holder = ancestors.toReversed().map(nameOfHolder).find(Boolean) ?? '';
        wrap(call, `held(${JSON.stringify(holder)}, `);
      } else if (
        call.callee.type === 'Identifier' &&
        /[tT]ool/.test(call.callee.name) &&
        holderName(parent)
      ) {
        wrap(call, `named(${JSON.stringify(holderName(parent))}, `);
      }
    },
    ExpressionStatement({ expression }, _state, ancestors) {
      const call = ancestors.some(isFunction) ? undefined : startOfChain(expression);
      if (call) wrap(call, 'started(');
    },
  });

  const getters = program.body.flatMap(namesDeclaredBy).map((name) => `${name}: () => ${name}`);
  getters.push(`${DEFAULT_EXPORT}: () => ${defaultName}`);
  const first = program.body.find((node) => !('directive' in node));
  if (first) code.prependLeft(first.start, `;${HOOKS}.declared(() => ({ ${getters.join()} }));`);
}

/** The `main()` of `void main().catch(report)`, which would hide that it failed. */
function startOfChain(node: Ast.AnyNode): Ast.AnyNode | undefined {
  if (node.type === 'UnaryExpression') return startOfChain(node.argument);
  if (node.type === 'LogicalExpression') return startOfChain(node.right);
  if (node.type !== 'CallExpression') return undefined;
  const { callee } = node;
  const handlesErrors =
    callee.type === 'MemberExpression' && /^(catch|finally)$/.test(calleeName(node) ?? '');
  return (handlesErrors && startOfChain(callee.object)) || node;
}

function nameOfHolder(node: Ast.AnyNode): string {
  return node.type === 'FunctionDeclaration' ? (node.id?.name ?? '') : holderName(node);
}

function namesDeclaredBy(statement: Ast.AnyNode): string[] {
  const node = ('declaration' in statement && statement.declaration) || statement;
  if (node.type === 'VariableDeclaration')
    return node.declarations.flatMap(({ id }) => (id.type === 'Identifier' ? id.name : []));
  return (node.type === 'FunctionDeclaration' || node.type === 'ClassDeclaration') && node.id
    ? [node.id.name]
    : [];
}

/** `written` is the file with its types, which show the parameters that are optional. */
export function planFile(program: Ast.Program, javascript: string, written: string, name: string): FilePlan {
  const topLevel = outline(program);
  const factories = [...topLevel.declarations.values()].flatMap(({ name, value }): Factory[] => {
    const isClass = value?.type === 'ClassDeclaration';
    if (!value?.loc || !(isClass || isFunction(value)) || !makesTools(value)) return [];
    const [firstLine, lastLine] = [value.loc.start.line, value.loc.end.line];
    const head = written
      .split('\n')
      .slice(firstLine - 1, lastLine)
      .join('\n');
    const parameters = parametersOf(value).map((pattern) => {
      const text = javascript.slice(pattern.start, pattern.end).replace(/\s+/g, ' ');
      const isMarked = pattern.type === 'Identifier' && head.includes(`${text}?:`);
      return { text, isOptional: isMarked || /^(Assignment|Rest)/.test(pattern.type) };
    });
    return [{ name, parameters, isClass, firstLine, lastLine }];
  });
  const plan = planEntry(topLevel, '', name || DEFAULT_EXPORT);
  const parameters = plan.kind === 'function' ? plan.parameters : undefined;
  return { kind: 'file', factories, parameters, makesTools: makesTools(program) };
}

function parametersOf(node: Ast.AnyNode): Ast.Pattern[] {
  if (isFunction(node)) return node.params;
  const members = node.type === 'ClassDeclaration' ? node.body.body : [];
  return members.flatMap((each) =>
    each.type === 'MethodDefinition' && each.kind === 'constructor' ? each.value.params : [],
  );
}

function makesTools(root: Ast.AnyNode): boolean {
  let found = false;
  full(root, (node) => {
    if (node.type === 'CallExpression' || node.type === 'NewExpression')
      found ||= MAKERS.test(calleeName(node as Ast.CallExpression) ?? '');
    else if (node.type === 'ClassDeclaration')
      found ||= node.superClass?.type === 'Identifier' && /^(Structured)?Tool$/.test(node.superClass.name);
    else if (node.type === 'Property' && keyName(node) === 'tools') found ||= holdsSchema(node.value);
  });
  return found;
}

/** As in `tools: { weather: { inputSchema, execute } }`. */
function holdsSchema(node: Ast.AnyNode, depth = 2): boolean {
  const properties =
    node.type === 'ObjectExpression' ? node.properties.filter((each) => each.type === 'Property') : [];
  return properties.some((each) =>
    depth === 1 ? SCHEMA_KEYS.includes(keyName(each) ?? '') : holdsSchema(each.value, depth - 1),
  );
}
