import type * as Ast from 'acorn';
import { simple } from 'acorn-walk';
import { analyze } from 'eslint-scope';
import type MagicString from 'magic-string';
import { HOOKS } from './module-syntax.ts';

/**
 * Hands the runner each `context = ...` that replaces the conversation's context: one to the name in scope, or to a
 * parameter of an entry function. The code's own variables, and the parameters of its helpers, stay its own.
 */
export function reportContextWrites(program: Ast.Program, code: MagicString, entries: unknown[]): void {
  const writes: Ast.AssignmentExpression[] = [];
  simple(program, {
    AssignmentExpression(node) {
      if (node.operator === '=' && node.left.type === 'Identifier' && node.left.name === 'context')
        writes.push(node);
    },
  });
  if (writes.length === 0) return;

  const { scopes } = analyze(program as never, { ecmaVersion: 2025, sourceType: 'module', optimistic: true });
  const references = scopes.flatMap((scope) => scope.references);
  const definitions = new Map(
    references.map(({ identifier, resolved }) => [identifier as object, resolved?.defs[0]]),
  );
  for (const { left, right } of writes) {
    const definition = definitions.get(left);
    if (definition && !(definition.type === 'Parameter' && entries.includes(definition.node))) continue;
    code.appendLeft(right.start, `${HOOKS}.context.assign(context, (`).appendLeft(right.end, '))');
  }
}
