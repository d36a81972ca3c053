import type * as Ast from 'acorn';
import { simple } from 'acorn-walk';
import type MagicString from 'magic-string';
import { HOOKS } from './module-syntax.ts';
import { calleeName, isFunction } from './nodes.ts';
import type { Outline } from './outline.ts';

const GIVE_PROMISES = ['then', 'catch', 'finally'];

/**
 * QuickJS does not tell of a rejection that nothing handles. So the statements that plainly drop a promise hand it to
 * the runner: a call of one of the code's own async functions, a chain of `then`, and `forEach` with an async callback.
 */
export function reportUnawaited(
  program: Ast.Program,
  code: MagicString,
  { declarations, closingCall }: Outline,
): void {
  function isAsync(node: Ast.AnyNode | undefined): node is Ast.AnyNode {
    const value = node?.type === 'Identifier' ? declarations.get(node.name)?.value : node;
    return isFunction(value) && value.async;
  }
  function wrap({ start, end }: Ast.Node, hook: string): void {
    code.prependRight(start, `${HOOKS}.${hook}(`).appendLeft(end, ')');
  }

  simple(program, {
    ExpressionStatement({ expression: call }) {
      if (call.type !== 'CallExpression' || call === closingCall) return;
      const name = calleeName(call) ?? '';
      const [callback] = call.arguments;
      if (isAsync(call.callee) || GIVE_PROMISES.includes(name)) wrap(call, 'unawaited');
      else if (name === 'forEach' && isAsync(callback)) wrap(callback, 'unawaitedCalls');
    },
  });
}
