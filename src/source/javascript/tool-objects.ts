import type * as Ast from 'acorn';
import { calleeName, keyName } from './nodes.ts';

const FACTORIES = ['createTool', 'tool'];

/** The names under which the code knows `createTool` and `tool`. */
export function factoryNames({ body }: Ast.Program): string[] {
  const specifiers = body.flatMap((statement) =>
    statement.type === 'ImportDeclaration' ? statement.specifiers : [],
  );
  const renamed = specifiers.filter(
    (specifier) =>
      specifier.type === 'ImportSpecifier' &&
      FACTORIES.includes(keyName({ key: specifier.imported, computed: false }) ?? ''),
  );
  return [...FACTORIES, ...renamed.map(({ local }) => local.name)];
}

/** `definition` is what the call's first argument stands for. */
export function makesToolObject(
  call: Ast.CallExpression,
  definition: Ast.AnyNode | undefined,
  factories: string[],
): boolean {
  if (!factories.includes(calleeName(call) ?? '') || definition?.type !== 'ObjectExpression') return false;
  return definition.properties.some(
    (entry) => entry.type === 'SpreadElement' || keyName(entry) === 'execute',
  );
}

/** Some frameworks name a tool by the variable or key that holds it. */
export function holderName(parent: Ast.AnyNode | undefined): string {
  if (parent?.type === 'VariableDeclarator' && parent.id.type === 'Identifier') return parent.id.name;
  return parent?.type === 'Property' ? (keyName(parent) ?? '') : '';
}
