import type * as Ast from 'acorn';
import { simple } from 'acorn-walk';
import type MagicString from 'magic-string';
import { SourceError } from './parse.ts';

export const HOOKS = '__toolwright';

/** Rewrites `import` and `export` so that the code can be a function's body. Lines stay where they are. */
export function rewriteModuleSyntax(program: Ast.Program, code: MagicString): void {
  const imports: string[] = [];

  function replace(start: number, end: number, text: string): void {
    code.update(start, end, text + code.original.slice(start, end).replace(/[^\n]/g, ''));
  }

  function atTopLevel(node: Ast.ModuleDeclaration): void {
    if (program.body.includes(node)) return;
    throw new SourceError(
      'import and export belong at the top level',
      node.loc?.start.line,
      node.loc?.start.column,
    );
  }

  simple(program, {
    ImportDeclaration(node) {
      atTopLevel(node);
      imports.push(importStatement(node));
      replace(node.start, node.end, ';');
    },
    ExportNamedDeclaration(node) {
      atTopLevel(node);
      replace(node.start, node.declaration?.start ?? node.end, ';');
    },
    ExportAllDeclaration(node) {
      atTopLevel(node);
      replace(node.start, node.end, ';');
    },
    ExportDefaultDeclaration(node) {
      atTopLevel(node);
      const { declaration } = node;
      const isNamed = declaration.type.endsWith('Declaration') && 'id' in declaration && declaration.id;
      // The value may be in parentheses, which its node does not include.
      const keywordsEnd = code.original.indexOf('default', node.start) + 'default'.length;
      replace(node.start, keywordsEnd, isNamed ? ';' : `;${HOOKS}.default =`);
      code.appendRight(node.end, ';');
    },
  });
  rewriteModuleExpressions(program, code);

  // Imports are hoisted, though not above a "use strict".
  const first = program.body.find((statement) => !('directive' in statement));
  if (first) code.prependLeft(first.start, `;${imports.join('')}`);
}

/** Rewrites `import()` and `import.meta`. */
export function rewriteModuleExpressions(program: Ast.Program, code: MagicString): void {
  const toHooks = ({ start }: Ast.Node, text: string): unknown =>
    code.update(start, start + 'import'.length, text);
  simple(program, {
    ImportExpression: (node) => toHooks(node, `${HOOKS}.import`),
    MetaProperty: (node) => node.meta.name === 'import' && toHooks(node, HOOKS),
  });
}

export function importedName({ imported }: Ast.ImportSpecifier): string {
  return imported.type === 'Identifier' ? imported.name : String(imported.value);
}

function importStatement({ source, specifiers }: Ast.ImportDeclaration): string {
  const nameOf = (specifier: (typeof specifiers)[number]): string | undefined => {
    if (specifier.type === 'ImportNamespaceSpecifier') return undefined;
    return specifier.type === 'ImportDefaultSpecifier' ? 'default' : importedName(specifier);
  };
  const from = JSON.stringify(source.value);
  const bindings = specifiers.map((specifier) => {
    const name = nameOf(specifier);
    const member = name === undefined ? '' : `[${JSON.stringify(name)}]`;
    return `const ${specifier.local.name} = ${HOOKS}.loaded[${from}]${member};`;
  });
  const names = specifiers.flatMap((specifier) => nameOf(specifier) ?? []);
  return `${HOOKS}.load(${from}, ${JSON.stringify(names)});${bindings.join('')}`;
}
