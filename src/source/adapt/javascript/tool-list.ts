// A server on the MCP SDK's low-level API: one request handler lists the tools, and another serves them all.
import type * as Ast from 'acorn';
import type MagicString from 'magic-string';
import { calleeName, isFunction } from '../../javascript/nodes.ts';
import { change } from '../notes.ts';
import { NAME_MARK, type AdaptedTool } from '../types.ts';
import type { JavaScriptFile } from './file.ts';
import { nodesIn, statementsIn, type JavaScriptModule } from './module.ts';

const OF_TOOLS = /^((ListTools|CallTool)RequestSchema|["']tools\/(list|call)["'])$/;

/** Cuts the handlers of resources and prompts. Gives the top-level statements that hold those of the tools. */
export function keepToolHandlers(module: JavaScriptModule, code: MagicString): Ast.AnyNode[] {
  const holders = module.program.body.flatMap((statement) =>
    nodesIn(statement).flatMap(({ node }) => {
      if (node.type !== 'CallExpression' || calleeName(node) !== 'setRequestHandler') return [];
      const [method = node] = node.arguments;
      if (OF_TOOLS.test(module.source.slice(method.start, method.end))) return statement;
      code.update(node.start, node.end, '/* A handler that serves no tool was here. */ null');
      module.forget(node);
      return [];
    }),
  );
  return holders.length > 1 ? [...new Set(holders)] : [];
}

/** One source for all of the server's tools, which its probe lists. */
export function listedTools(
  module: JavaScriptModule,
  file: JavaScriptFile,
  holders: Ast.AnyNode[],
): AdaptedTool {
  const calls = holders.flatMap((holder) => callOf(holder, module) ?? []);
  const areKnown = holders.every((holder) => holder.type === 'ExpressionStatement' || callOf(holder, module));
  // Only the start-up code knows how a class, or a function with parameters, is made to set its handlers.
  const roots = areKnown
    ? holders
    : module.program.body.filter(
        (node) => !node.type.endsWith('Declaration') || node.type === 'VariableDeclaration',
      );
  const endingIn = (ending: string): ReturnType<JavaScriptFile['extract']> =>
    file.extract(roots, statementsIn([...(areKnown ? calls : []), ending].join('\n')));

  const { source, notes } = endingIn(`${file.factory}({ ...(await listedTool(${NAME_MARK})) });`);
  const { probe } = endingIn(`for (const each of await listedTools()) ${file.factory}({ ...each });`);
  return {
    fields: { name: '', source },
    notes: [
      ...notes,
      change(
        'Its server is a stand-in, through whose handler the last line calls the tool. The code of the other tools is kept.',
      ),
    ],
    probe: { ...probe, makesSeveral: true },
  };
}

/** The call of a top-level function that needs no arguments. */
function callOf(statement: Ast.AnyNode, module: JavaScriptModule): string | undefined {
  const declaration = ('declaration' in statement && statement.declaration) || statement;
  const value = declaration.type === 'VariableDeclaration' ? declaration.declarations[0]?.init : declaration;
  const [name] = module.describe(statement, '').defines;
  const needsNone = isFunction(value) && value.params.every(({ type }) => type === 'AssignmentPattern');
  return name && needsNone ? `await ${name}();` : undefined;
}
