import type * as Ast from 'acorn';
import MagicString from 'magic-string';
import { calleeName, isFunction } from '../../javascript/nodes.ts';
import { literalValue } from '../../parameters/javascript/literals.ts';
import { change, limit, noteOn, notesOnOptions } from '../notes.ts';
import type { Adapted, AdaptedTool, JavaScriptFramework } from '../types.ts';
import { JavaScriptFile } from './file.ts';
import { cutIgnoredOptions, unsuppliedIn } from './options.ts';
import { findTools, nameOf, needs, type FoundTool } from './find-tools.ts';
import { JavaScriptModule, nodesIn, type JavaScriptStatement } from './module.ts';

/** @throws SourceError */
export function adaptToolObjects(
  source: string,
  language: 'javascript' | 'typescript',
  framework: JavaScriptFramework,
): Adapted {
  const module = new JavaScriptModule(source, language);
  const found = findTools(module, framework);
  const code = new MagicString(module.source);
  const adapters = found.map((tool) => framework.adapters?.find((adapter) => needs(module, tool, adapter)));
  for (const tool of found) cutIgnoredOptions(code, tool, module, framework);
  found.forEach((tool, index) => rewrite(code, tool, framework, adapters[index]?.name));
  const file = new JavaScriptFile(module, code, framework, found);

  const tools = found.map((tool, index): AdaptedTool => {
    const { options, execute, isPartlyUnknown } = tool;
    const adapter = adapters[index];
    const makesSeveral = tool.ancestors.some(isLoop) && !tool.ancestors.some(isDeclaredFunction);
    const moved = makesSeveral || isTopLevel(tool) ? undefined : hoist(tool, module, code, file);
    const extracted = file.extract(moved ?? tool.ancestors.at(-2));
    const hasCode = execute !== undefined || isPartlyUnknown;
    const timeoutMs = literalValue(options.get('timeoutMs'));
    const notes = [
      ...extracted.notes,
      ...(moved ? [change('Moved the tool to the top level.')] : []),
      ...noteOn(moved ? lostNames(tool, moved) : [], (list) =>
        limit(`Code that uses ${list} fails: the function around the tool supplied that.`),
      ),
      ...(adapter ? [change(adapter.note)] : []),
      ...notesOnOptions([...options.keys()], framework),
      ...noteOn(unsuppliedIn(tool, framework), (list) =>
        limit(`Code that uses ${list} fails: nothing here supplies that.`),
      ),
    ];
    return {
      fields: {
        name: nameOf(tool),
        ...(hasCode && { language, source: extracted.source }),
        ...(typeof timeoutMs === 'number' && timeoutMs >= 1 && { limits: { timeoutMs } }),
      },
      notes: hasCode ? notes : [limit('It has no execute function, so it is a definition without code.')],
      probe: { ...extracted.probe, makesSeveral },
    };
  });
  return { tools, problems: subclassesIn(module) };
}

/** Makes it a call that the calling rules know: of `tool` or `createTool`, on an object. */
function rewrite(
  code: MagicString,
  tool: FoundTool,
  { replacement }: JavaScriptFramework,
  adapter = '',
): void {
  const { node, options } = tool;
  const [factory] = replacement.exports;
  const values = node.type === 'ObjectExpression' ? [node] : node.arguments;
  const [first] = values;
  if (!first) return;
  const isKnown = !adapter && options.has('execute');
  const [before, after] = isKnown ? [`${factory}(`, ')'] : [`${factory}({ ...${adapter}(`, ') })'];
  if (node.type === 'ObjectExpression') {
    code.prependRight(node.start, before).appendLeft(node.end, after);
  } else {
    const opening = code.original.lastIndexOf('(', first.start);
    const isUnchanged = isKnown && code.original.slice(node.start, node.callee.end) === factory;
    if (!isUnchanged) code.update(node.start, opening + 1, before).update(node.end - 1, node.end, after);
  }
}

/** `const name = tool(...)`, exported or not, or a statement of its own. */
function isTopLevel({ ancestors }: FoundTool): boolean {
  return ancestors.every(({ type }) => /^(Program|Variable|Export|ExpressionStatement|TS)/.test(type));
}

function isLoop(node: Ast.AnyNode): boolean {
  return node.type === 'CallExpression'
    ? /^(map|flatMap|forEach)$/.test(calleeName(node) ?? '')
    : node.type.startsWith('For');
}

function isDeclaredFunction(node: Ast.AnyNode, index: number, ancestors: Ast.AnyNode[]): boolean {
  return isFunction(node) && ancestors[index + 1]?.type !== 'CallExpression';
}

/** The tool as a statement of its own, after the declarations that it needs from the blocks around it. */
function hoist(
  { node, ancestors, holder }: FoundTool,
  module: JavaScriptModule,
  code: MagicString,
  file: JavaScriptFile,
): JavaScriptStatement[] {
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
  return moved;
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

/** The parameters of the functions around a tool that its code reads. */
function lostNames({ ancestors }: FoundTool, moved: JavaScriptStatement[]): string[] {
  const parameters = ancestors.flatMap((node) => (isFunction(node) ? node.params : [])).flatMap(nodesIn);
  const names = new Set(parameters.flatMap(({ node }) => (node.type === 'Identifier' ? node.name : [])));
  return moved.flatMap(({ uses }) => uses).filter((name) => names.has(name));
}

function subclassesIn({ program }: JavaScriptModule): string[] {
  return nodesIn(program).flatMap(({ node }) => {
    const base =
      node.type === 'ClassDeclaration' && node.superClass?.type === 'Identifier' ? node.superClass.name : '';
    if (!/^(Structured)?Tool$/.test(base)) return [];
    return `Line ${node.loc?.start.line ?? 1}: A class that extends ${base} was left out. Write it with tool(...).`;
  });
}
