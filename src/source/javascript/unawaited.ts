import type * as Ast from 'acorn';
import { full, simple } from 'acorn-walk';
import type MagicString from 'magic-string';
import { HOOKS } from './module-syntax.ts';
import { calleeName, isFunction, keyName, memberName } from './nodes.ts';
import type { Outline } from './outline.ts';

const GIVE_PROMISES = ['then', 'catch', 'finally', 'fetch', 'axios', 'Promise'];
const CALL_FOR_EACH = ['forEach', 'map'];

/**
 * QuickJS does not tell of a rejection that nothing handles. So each statement that may drop a promise hands its value
 * to the runner. Doing that for every call would slow tight loops.
 */
export function reportUnawaited(program: Ast.Program, code: MagicString, { closingCall }: Outline): void {
  const givers = new Set([...GIVE_PROMISES, ...asyncNames(program)]);

  function isAsync(node: Ast.AnyNode | undefined): node is Ast.AnyNode {
    if (node?.type === 'Identifier') return givers.has(node.name);
    return isFunction(node) && (node.async || givesPromise(node.body));
  }
  function givesPromise(node: Ast.AnyNode): boolean {
    if (node.type === 'ChainExpression') return givesPromise(node.expression);
    if (node.type !== 'CallExpression' && node.type !== 'NewExpression') return false;
    const { callee } = node;
    if (callee.type !== 'MemberExpression') return isAsync(callee);
    return isAsync(callee.object) || givers.has(memberName(callee) ?? '');
  }
  function wrap({ start, end }: Ast.Node, hook: string): void {
    code.prependRight(start, `${HOOKS}.${hook}(`).appendLeft(end, ')');
  }
  function watchDropped(node: Ast.AnyNode): void {
    if (node === closingCall) return;
    if (givesPromise(node)) wrap(node, 'unawaited');
    else if (node.type === 'UnaryExpression' && node.operator === 'void') watchDropped(node.argument);
    else if (node.type === 'LogicalExpression') watchDropped(node.right);
    else if (node.type === 'CallExpression' && CALL_FOR_EACH.includes(calleeName(node) ?? '')) {
      const [callback] = node.arguments;
      if (isAsync(callback)) wrap(callback, 'unawaitedCalls');
    }
  }

  simple(program, { ExpressionStatement: ({ expression }) => watchDropped(expression) });
}

/** The names of the code's async functions and methods, at any depth. */
function asyncNames(program: Ast.Program): string[] {
  const names: (string | undefined)[] = [];
  const isAsync = (node: Ast.AnyNode | null | undefined): boolean => isFunction(node) && node.async;
  full(program, (node) => {
    if (node.type === 'FunctionDeclaration' && node.async) names.push(node.id?.name);
    if (node.type === 'VariableDeclarator' && node.id.type === 'Identifier' && isAsync(node.init))
      names.push(node.id.name);
    if ('computed' in node && 'key' in node && isAsync(node.value)) names.push(keyName(node));
  });
  return names.filter((name) => name !== undefined);
}
