import type * as Ast from 'acorn';
import { commonJsExports } from '../../javascript/exports.ts';
import { isFunction, keyName } from '../../javascript/nodes.ts';
import { outline } from '../../javascript/outline.ts';
import { parseJavaScript, stripTypes } from '../../javascript/parse.ts';
import { joinCode, Slicer } from '../slice.ts';
import type { OwnModules, PlainFile } from '../types.ts';
import { limitsOf } from './limits.ts';
import { JavaScriptModule, type JavaScriptStatement } from './module.ts';
import { withNamedImports } from './named-imports.ts';
import { withOwnJavaScript } from './own-modules.ts';

/** @throws SourceError */
export function plainJavaScript(
  given: string,
  language: 'javascript' | 'typescript',
  others?: OwnModules,
): PlainFile {
  const { source, imports } = withNamedImports(given, language, others);
  const module = new JavaScriptModule(source, language);
  const statements = module.statements();
  const program = language === 'typescript' ? parseJavaScript(stripTypes(module.source)) : module.program;
  const { declarations, defaultExport } = outline(program);
  const exported = new Set([
    defaultExport,
    ...commonJsExports(program).keys(),
    ...statements.flatMap(exportedBy),
  ]);

  // The tree without types has other positions, but the same lines.
  const statementOf = (name: string): JavaScriptStatement | undefined =>
    statements.find(({ defines }) => defines.includes(name)) ??
    statements.findLast(({ line }) => line <= (declarations.get(name)?.value?.loc?.start.line ?? 0));
  const functions = [...declarations.values()].flatMap(({ name, value }) => {
    if (!isFunction(value)) return [];
    const users = statements.filter(
      ({ uses, node }) =>
        uses.includes(name) && /function|=>/.test(module.source.slice(node.start, node.end)),
    );
    return {
      name,
      hasParameters: value.params.length > 0,
      isExported: exported.has(name),
      callers: users.flatMap(({ defines }) => defines),
    };
  });
  const isInput = (name: string): boolean => /^(\$\w+|input)$/.test(name) && !declarations.has(name);
  let slicer: Slicer<JavaScriptStatement> | undefined;
  return {
    functions,
    methods: [...declarations.values()].flatMap(({ name, value }) =>
      methodsOf(value).map((method) => `${name}.${method}`),
    ),
    isScript: statements.some(({ node, uses }) => node.type === 'ReturnStatement' || uses.some(isInput)),
    limits: limitsOf(module, module.program.body),
    extract(name, tools) {
      slicer ??= new Slicer(withOwnJavaScript(statements, language, imports), new Set(tools));
      const root = statementOf(name);
      const slice = slicer.slice(statements.filter((each) => each === root || 'directive' in each.node));
      return {
        fields: { source: joinCode([module.header, ...slice.statements.map(({ text }) => text)]) },
        notes: [
          ...slicer.notesOn(slice),
          ...limitsOf(
            module,
            slice.statements.map(({ node }) => node),
          ),
        ],
      };
    },
  };
}

function methodsOf(value: Ast.AnyNode | undefined): string[] {
  const members = value?.type === 'ClassDeclaration' ? value.body.body : [];
  return members
    .flatMap((member) =>
      member.type === 'MethodDefinition' && member.kind === 'method' ? (keyName(member) ?? []) : [],
    )
    .filter((name) => !name.startsWith('_'));
}

function exportedBy({ node, defines, uses }: JavaScriptStatement): string[] {
  if (node.type !== 'ExportNamedDeclaration') return [];
  return node.declaration ? defines : uses;
}
