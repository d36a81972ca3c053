import type * as Ast from 'acorn';
import type MagicString from 'magic-string';
import { isFunction } from '../../javascript/nodes.ts';
import type { JavaScriptFile } from './file.ts';
import type { JavaScriptTool } from './find-tools.ts';
import { nodesIn, statementsIn, type JavaScriptModule, type JavaScriptStatement } from './module.ts';

interface Hoisted {
  statements: JavaScriptStatement[];
  /** The parameters of the functions around the tool that its code reads. */
  parameters: string[];
}

/** The tool as a statement of its own, after what it needs from the blocks and functions around it. */
export function hoist(
  { node, ancestors, holder }: JavaScriptTool,
  module: JavaScriptModule,
  code: MagicString,
  file: JavaScriptFile,
): Hoisted {
  const textOf = (part: Ast.AnyNode): string => withoutIndent(code.slice(part.start, part.end), part, module);
  const key = /^[a-z_$][\w$]*$/i.test(holder) ? holder : JSON.stringify(holder);
  const holderOfTool = file.defines('tools') ? 'export default' : 'export const tools =';
  const own = module.describe(node, `\n\n${holderOfTool} { ${key}: ${textOf(node)} };`, '\n\n');
  const moved = [own];
  const wanted = new Set(own.uses);
  const around = ancestors.flatMap((block) =>
    block.type === 'BlockStatement' ? block.body.toReversed() : [],
  );
  for (const part of around) {
    if (!part.type.endsWith('Declaration') || ancestors.includes(part)) continue;
    const statement = module.describe(part, `\n\n${textOf(part)}`, '\n\n');
    if (!statement.defines.some((name) => wanted.has(name))) continue;
    moved.unshift(statement);
    for (const name of statement.uses) wanted.add(name);
  }
  const parameters: string[] = [];
  for (const parameter of ancestors.flatMap((each) => (isFunction(each) ? each.params.toReversed() : []))) {
    const [statement] = statementsIn(variableFor(parameter, module));
    const isFree = (name: string): boolean =>
      !file.defines(name) && !moved.some(({ defines }) => defines.includes(name));
    if (!statement?.defines.some((name) => wanted.has(name)) || !statement.defines.every(isFree)) continue;
    parameters.push(...statement.defines.filter((name) => wanted.has(name)));
    moved.unshift(statement);
  }
  return { statements: moved, parameters };
}

/** Lines in a template literal are part of its value, so code that has such lines is left as it is. */
function withoutIndent(text: string, node: Ast.AnyNode, { source }: JavaScriptModule): string {
  const hasLongText = nodesIn(node).some(
    (each) => each.node.type === 'TemplateElement' && each.node.value.raw.includes('\n'),
  );
  const indent =
    /^[ \t]*/.exec(source.slice(source.lastIndexOf('\n', node.start) + 1, node.start))?.[0] ?? '';
  return hasLongText ? text : text.replaceAll(`\n${indent}`, '\n');
}

/** A parameter as a variable with its default, or with no value. */
function variableFor(parameter: Ast.Pattern, { source }: JavaScriptModule): string {
  const hasDefault = parameter.type === 'AssignmentPattern';
  const pattern = hasDefault ? parameter.left : parameter;
  if (pattern.type === 'RestElement')
    return `let ${source.slice(pattern.argument.start, pattern.argument.end)} = [];`;
  // The mark of an optional parameter has no place in a declaration.
  const target = pattern.type === 'Identifier' ? pattern.name : source.slice(pattern.start, pattern.end);
  if (hasDefault) return `let ${target} = ${source.slice(parameter.right.start, parameter.right.end)};`;
  return pattern.type === 'Identifier'
    ? `let ${target};`
    : `let ${target} = ${pattern.type === 'ArrayPattern' ? '[]' : '{}'};`;
}
