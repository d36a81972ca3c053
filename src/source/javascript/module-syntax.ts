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
    ImportExpression(node) {
      replace(node.start, node.start + 'import'.length, `${HOOKS}.import`);
    },
    MetaProperty(node) {
      if (node.meta.name === 'import') replace(node.start, node.end, 'Object({ url: "file:///tool.js" })');
    },
  });

  // Imports are hoisted, though not above a "use strict".
  const first = program.body.find((statement) => !('directive' in statement));
  if (first) code.prependLeft(first.start, `;${imports.join('')}`);
}

function importStatement({ source, specifiers }: Ast.ImportDeclaration): string {
  const load = `${HOOKS}.load(${JSON.stringify(source.value)})`;
  const bindings = specifiers.map((specifier) => {
    const { name } = specifier.local;
    if (specifier.type === 'ImportNamespaceSpecifier') return `const ${name} = ${load};`;
    if (specifier.type === 'ImportDefaultSpecifier') return `const ${name} = ${load}.default;`;
    const { imported } = specifier;
    return `const ${name} = ${load}[${JSON.stringify(imported.type === 'Identifier' ? imported.name : imported.value)}];`;
  });
  return bindings.join('') || `${load};`;
}
