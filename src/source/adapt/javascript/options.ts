import type MagicString from 'magic-string';
import { isFunction, keyName, memberName } from '../../javascript/nodes.ts';
import type { JavaScriptFramework } from '../types.ts';
import type { JavaScriptTool } from './find-tools.ts';
import { nodesIn, type JavaScriptModule } from './module.ts';

/** An option without effect would still be evaluated, and often needs the framework for that. */
export function cutIgnoredOptions(
  code: MagicString,
  { definition }: JavaScriptTool,
  module: JavaScriptModule,
  { ignoredOptions = {} }: JavaScriptFramework,
): void {
  const properties = definition?.properties ?? [];
  for (const [index, property] of properties.entries()) {
    if (property.type !== 'Property' || !Object.hasOwn(ignoredOptions, keyName(property) ?? '')) continue;
    const end =
      properties[index + 1]?.start ??
      property.end + (/^\s*,/.exec(module.source.slice(property.end))?.[0].length ?? 0);
    code.remove(property.start, end);
    module.forget(property);
  }
}

/** Those of the framework's own values that `execute` takes from its parameters. */
export function unsuppliedIn(
  { execute }: JavaScriptTool,
  { unsupplied = [] }: JavaScriptFramework,
): string[] {
  if (!isFunction(execute)) return [];
  const parameters = execute.params.flatMap((each) => (each.type === 'Identifier' ? each.name : []));
  const isParameter = (node: { type: string; name?: string } | null | undefined): boolean =>
    node?.type === 'Identifier' && parameters.includes(node.name ?? '');
  const taken = nodesIn(execute).flatMap(({ node, parent }) => {
    if (node.type === 'MemberExpression') return isParameter(node.object) ? memberName(node) : [];
    if (node.type !== 'ObjectPattern') return [];
    const holder = parent?.node;
    const isOfParameter =
      holder === execute || (holder?.type === 'VariableDeclarator' && isParameter(holder.init));
    return isOfParameter
      ? node.properties.map((each) => (each.type === 'Property' ? keyName(each) : ''))
      : [];
  });
  return unsupplied.filter((name) => taken.includes(name));
}
