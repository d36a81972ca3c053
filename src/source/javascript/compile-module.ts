import type * as Ast from 'acorn';
import { ancestor } from 'acorn-walk';
import MagicString from 'magic-string';
import { transform } from 'sucrase';
import { languageOfFile } from '../../tool/files.ts';
import type { CompiledModule } from '../../tool/program.ts';
import { importsOf } from './imports.ts';
import { HOOKS, rewriteModuleExpressions } from './module-syntax.ts';
import { isFunction } from './nodes.ts';
import { SourceError, parseJavaScript, stripTypes } from './parse.ts';

const SCOPE = `${HOOKS}, { context, env, memory, require, module, exports, __filename, __dirname }`;

/** Turns each of a project's modules into a function, without running any. An error waits until its module is imported. */
export function compileModules(modules: [path: string, text: string][]): CompiledModule[] {
  return modules.map(([path, text]) => {
    try {
      return compileModule(path, text);
    } catch (thrown) {
      const line = thrown instanceof SourceError ? thrown.line : undefined;
      const message = `SyntaxError: ${(thrown as Error).message}`;
      const error = { kind: 'syntax', message, file: path, line } as const;
      return { imports: [], hasComputedImport: false, isEsm: false, awaits: false, code: '', error };
    }
  });
}

function compileModule(path: string, text: string): CompiledModule {
  const withoutHashbang = text.replace(/^\uFEFF?#!/, '//');
  const javascript = languageOfFile(path) === 'typescript' ? stripTypes(withoutHashbang) : withoutHashbang;
  const ast = parseJavaScript(javascript);
  const isEsm = ast.body.some(({ type }) => /^(Import|Export)/.test(type));
  const awaits = awaitsAtTopLevel(ast);

  const code = new MagicString(javascript);
  rewriteModuleExpressions(ast, code);
  // Sucrase keeps bindings live, and every line where it was.
  const body = isEsm
    ? transform(code.toString(), { transforms: ['imports'], disableESTransforms: true }).code
    : code.toString();
  // Two scopes, so that the module's own names hide what is provided.
  return {
    ...importsOf(ast),
    isEsm,
    awaits,
    code: `(${SCOPE}) => ${awaits ? 'async ' : ''}function () {${body}\n}`,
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
