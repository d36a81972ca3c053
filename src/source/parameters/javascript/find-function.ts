import type * as Ast from 'acorn';
import { defaultExportOf } from '../../javascript/exports.ts';
import { isFunction, keyName } from '../../javascript/nodes.ts';
import { DEFAULT_EXPORT } from '../../javascript/outline.ts';

export interface FoundFunction {
  node: Ast.AnyNode & Ast.Function;
  /** Where its statement or member begins, which is where its comment ends. */
  start: number;
}

interface Found {
  node: Ast.AnyNode | null | undefined;
  start: number;
}

/** The function at `[name]` or `[holder, method]`. Unlike the outline, this also reads a tree with types. */
export function findFunction(program: Ast.Program, [name = '', method]: string[]): FoundFunction | undefined {
  let found = findValue(program, name);
  if (method !== undefined) found = findMember(found?.node, method);
  if (found?.node?.type === 'Identifier') found = findValue(program, found.node.name);
  return found && isFunction(found.node) ? { node: found.node, start: found.start } : undefined;
}

function findValue(program: Ast.Program, name: string): Found | undefined {
  const exported = name === DEFAULT_EXPORT ? defaultExportOf(program) : undefined;
  for (const statement of program.body.toReversed()) {
    const { start, end } = statement;
    if (exported && start <= exported.start && exported.end <= end) return { node: exported, start };
    const node = valueIn('declaration' in statement ? statement.declaration : statement, name);
    if (node) return { node, start };
  }
  return undefined;
}

function valueIn(node: Ast.AnyNode | null | undefined, name: string): Ast.AnyNode | null | undefined {
  switch (node?.type) {
    case 'FunctionDeclaration':
    case 'ClassDeclaration':
      return node.id?.name === name ? node : undefined;
    case 'VariableDeclaration':
      return node.declarations.find(({ id }) => id.type === 'Identifier' && id.name === name)?.init;
    default:
      return undefined;
  }
}

function findMember(holder: Ast.AnyNode | null | undefined, name: string): Found | undefined {
  let members: Ast.AnyNode[] = [];
  if (holder?.type === 'ClassDeclaration' || holder?.type === 'ClassExpression') members = holder.body.body;
  if (holder?.type === 'ObjectExpression') members = holder.properties;
  for (const member of members.toReversed()) {
    if ('key' in member && 'computed' in member && keyName(member) === name)
      return { node: member.value, start: member.start };
  }
  return undefined;
}
