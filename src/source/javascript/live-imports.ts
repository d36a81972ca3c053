// A module may assign to what it exports, and its importer must then see the new value.
import type * as Ast from 'acorn';
import { ancestor } from 'acorn-walk';
import { analyze } from 'eslint-scope';
import type MagicString from 'magic-string';
import { isRelative } from '../../schema/paths.ts';
import { HOOKS, importedName } from './module-syntax.ts';

/** Makes each read of a name that is imported from one of the project's files read that file's export. */
export function keepImportsLive(program: Ast.Program, code: MagicString): void {
  const declarations = program.body.filter(
    (node): node is Ast.ImportDeclaration =>
      node.type === 'ImportDeclaration' && isRelative(String(node.source.value)),
  );
  if (declarations.length === 0) return;

  const scopes = analyze(program as never, { ecmaVersion: 2025, sourceType: 'module', optimistic: true });
  const reads = new Map<object, string>();
  for (const declaration of declarations) {
    for (const specifier of declaration.specifiers) {
      if (specifier.type !== 'ImportSpecifier') continue;
      const read = `${HOOKS}.loaded[${JSON.stringify(declaration.source.value)}][${JSON.stringify(importedName(specifier))}]`;
      const [variable] = scopes.getDeclaredVariables(specifier as never);
      for (const reference of variable?.references ?? [])
        if (reference.isReadOnly()) reads.set(reference.identifier, read);
    }
  }

  ancestor(program, {
    Identifier(node, _state, ancestors) {
      const [read, parent] = [reads.get(node), ancestors.at(-2) as Ast.AnyNode];
      // A call through the module would give the function a `this`.
      const isCalled =
        (parent.type === 'CallExpression' && parent.callee === node) ||
        (parent.type === 'TaggedTemplateExpression' && parent.tag === node);
      if (read === undefined || isCalled) return;
      const isShorthand = parent.type === 'Property' && parent.shorthand;
      code.update(node.start, node.end, isShorthand ? `${node.name}: ${read}` : read);
    },
  });
}
