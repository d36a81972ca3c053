import type * as Ast from 'acorn';
import { ancestor } from 'acorn-walk';
import MagicString from 'magic-string';
import { languageOfFile } from '../../tool/files.ts';
import type { CompiledModule } from '../../tool/program.ts';
import { DEFAULT, rewriteEsModule } from './es-module.ts';
import { importsOf } from './imports.ts';
import { FOLLOW_CONTEXT, HOOKS, rewriteModuleExpressions } from './module-syntax.ts';
import { isFunction } from './nodes.ts';
import { SourceError, parseJavaScript, stripTypes } from './parse.ts';
import { reportStartup } from './startup-hooks.ts';
import { namedAsTopLevel } from './top-level-name.ts';

const PROVIDED = 'context, env, memory, require, __filename, __dirname';

/** Turns each of a project's modules into a function, without running any. An error waits until its module is imported. */
export function compileModules(modules: [path: string, text: string][]): CompiledModule[] {
  return modules.map(([path, text]) => {
    try {
      return compileModule(path, text);
    } catch (thrown) {
      const line = thrown instanceof SourceError ? thrown.line : undefined;
      const message = `SyntaxError: ${(thrown as Error).message}`;
      const error = { kind: 'syntax', message, file: path, line } as const;
      return { imports: [], hasComputedImport: false, setsGlobals: false, isEsm: false, code: '', error };
    }
  });
}

function compileModule(path: string, text: string): CompiledModule {
  const withoutHashbang = text.replace(/^\uFEFF?#!/, '//');
  const isTypeScript = languageOfFile(path) === 'typescript';
  const javascript = isTypeScript ? stripTypes(withoutHashbang) : withoutHashbang;
  const ast = parseJavaScript(javascript);
  const awaits = awaitsAtTopLevel(ast);
  const isEsm = awaits || ast.body.some(({ type }) => /^(Import|Export)/.test(type));

  const code = new MagicString(javascript);
  rewriteModuleExpressions(ast, code);
  const start = isEsm
    ? `${awaits ? 'async ' : ''}function* () {${rewriteEsModule(ast, code, isTypeScript)}`
    : 'function () {';
  reportStartup(ast, code, isEsm ? DEFAULT : 'module.exports');
  const follow = javascript.includes('context') ? `${FOLLOW_CONTEXT}, ` : '';
  // Two scopes, so that the module's own names hide what is provided.
  const scope = `${HOOKS}, { ${PROVIDED}${isEsm ? '' : ', module, exports'} }`;
  return {
    ...importsOf(ast),
    isEsm,
    code: `(${scope}) => (${follow}${namedAsTopLevel(`${start}${code.toString()}\n}`)})`,
  };
}

function awaitsAtTopLevel(program: Ast.Program): boolean {
  let awaits = false;
  const note = (ancestors: Ast.AnyNode[]): void => void (awaits ||= !ancestors.some(isFunction));
  ancestor(program, {
    AwaitExpression: (_node, _state, ancestors) => note(ancestors),
    ForOfStatement: (node, _state, ancestors) => node.await && note(ancestors),
  });
  return awaits;
}
