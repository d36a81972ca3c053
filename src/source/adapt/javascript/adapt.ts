import type * as Ast from 'acorn';
import MagicString from 'magic-string';
import { calleeName, isFunction } from '../../javascript/nodes.ts';
import { literalValue } from '../../parameters/javascript/literals.ts';
import { asTypeNode } from '../../parameters/javascript/typed-syntax.ts';
import { change, limit, noteOn, notesOnOptions } from '../notes.ts';
import type { Adapted, AdaptedTool, JavaScriptFramework, OwnModules } from '../types.ts';
import { JavaScriptFile } from './file.ts';
import { findTools, nameOf, needs, type JavaScriptTool } from './find-tools.ts';
import { hoist } from './hoist.ts';
import { statementsIn, JavaScriptModule } from './module.ts';
import { withNamedImports } from './named-imports.ts';
import { cutIgnoredOptions, unsuppliedIn } from './options.ts';
import { withOwnJavaScript } from './own-modules.ts';
import { factoryIn, type Factory } from './replacements.ts';
import { keepToolHandlers, listedTools } from './tool-list.ts';

/** @throws SourceError */
export function adaptToolObjects(
  given: string,
  language: 'javascript' | 'typescript',
  framework: JavaScriptFramework,
  others?: OwnModules,
): Adapted {
  const { source, imports } = withNamedImports(given, language, others, framework.modules);
  const module = new JavaScriptModule(source, language);
  const factory = factoryIn(module, framework);
  const found = findTools(module, framework);
  const code = new MagicString(module.source);
  const adapters = found.map((tool) => framework.adapters?.find((adapter) => needs(module, tool, adapter)));
  for (const tool of found) cutIgnoredOptions(code, tool, module, framework);
  found.forEach((tool, index) => rewrite(code, tool, factory, adapters[index]?.name));
  const handlers = framework.hasToolLists && found.length === 0 ? keepToolHandlers(module, code) : [];
  const statements = module.statements((start, end) => code.slice(start, end));
  const file = new JavaScriptFile(module, withOwnJavaScript(statements, language, imports), framework, found);

  const tools = found.map((tool, index): AdaptedTool => {
    const { options, execute, isPartlyUnknown } = tool;
    const adapter = adapters[index];
    const makesSeveral = tool.ancestors.some(isLoop) && !tool.ancestors.some(isDeclaredFunction);
    const moved = makesSeveral || isTopLevel(tool) ? undefined : hoist(tool, module, code, file);
    const extracted = file.extract(moved ? [] : tool.ancestors.slice(-2, -1), moved?.statements);
    const hasCode = execute !== undefined || isPartlyUnknown;
    const timeoutMs = literalValue(options.get('timeoutMs'));
    const notes = [
      ...extracted.notes,
      ...(moved ? [change('Moved the tool to the top level.')] : []),
      ...noteOn(moved?.parameters ?? [], (list) =>
        limit(
          `The function around the tool was given ${list}. Each now has its default or no value: set it in the code.`,
        ),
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
  const ofOtherKinds = [
    ...toolClasses(module, file, framework),
    ...(handlers.length > 0 ? [listedTools(module, file, handlers)] : []),
  ];
  const all = [...tools, ...ofOtherKinds.map((tool) => ({ ...tool, fields: { ...tool.fields, language } }))];
  return { tools: all, problems: [] };
}

/** Makes it a call that the calling rules know: of `tool` or `createTool`, on an object. */
function rewrite(code: MagicString, tool: JavaScriptTool, { name, local }: Factory, adapter = ''): void {
  const { node, options } = tool;
  const values = node.type === 'ObjectExpression' ? [node] : node.arguments;
  const [first] = values;
  if (!first) return;
  const isKnown = !adapter && options.has('execute');
  const [before, after] = isKnown ? [`${local}(`, ')'] : [`${local}({ ...${adapter}(`, ') })'];
  if (node.type === 'ObjectExpression') {
    code.prependRight(node.start, before).appendLeft(node.end, after);
  } else {
    const opening = code.original.indexOf('(', (asTypeNode(node).typeArguments ?? node.callee).end);
    const isUnchanged = isKnown && code.original.slice(node.start, node.callee.end) === name;
    if (!isUnchanged) code.update(node.start, opening + 1, before).update(node.end - 1, node.end, after);
  }
}

/** `const name = tool(...)`, exported or not, or a statement of its own. */
function isTopLevel({ ancestors }: JavaScriptTool): boolean {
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

/** The tools that are top-level classes, such as those that extend LangChain's `StructuredTool`. */
function toolClasses(
  { program }: JavaScriptModule,
  file: JavaScriptFile,
  { baseClasses = [] }: JavaScriptFramework,
): AdaptedTool[] {
  return program.body.flatMap((statement) => {
    const node = ('declaration' in statement && statement.declaration) || statement;
    if (node.type !== 'ClassDeclaration' || node.superClass?.type !== 'Identifier' || !node.id) return [];
    if (!baseClasses.includes(node.superClass.name)) return [];
    const { name } = node.id;
    const { source, notes, probe } = file.extract(
      [],
      statementsIn(`${file.factory}({ ...fromToolClass(new ${name}()) });`),
    );
    return {
      fields: { name, source },
      notes: [
        ...notes,
        change(`Added a line at the end, which makes a ${name} with no arguments and calls it.`),
      ],
      probe: { ...probe, makesSeveral: false },
    };
  });
}
