import type * as Ast from 'acorn';
import { simple } from 'acorn-walk';
import type MagicString from 'magic-string';
import { isRelative } from '../../schema/paths.ts';
import { SourceError } from './parse.ts';

export const HOOKS = '__toolwright';

/** Has the name `context` follow when the tool replaces it. */
export const FOLLOW_CONTEXT = `${HOOKS}.context.follow((replacement) => { context = replacement })`;

/** Rewrites a tool's `import` and `export` so that its code can be a function's body. Lines stay where they are. */
export function rewriteModuleSyntax(program: Ast.Program, code: MagicString): void {
  checkModuleSyntax(program);
  const imports: string[] = [];
  for (const node of program.body) {
    if (node.type === 'ImportDeclaration') imports.push(importStatement(node));
    if (node.type === 'ImportDeclaration' || node.type === 'ExportAllDeclaration')
      replaceKeepingLines(code, node.start, node.end, ';');
    else if (node.type === 'ExportNamedDeclaration')
      replaceKeepingLines(code, node.start, node.declaration?.start ?? node.end, ';');
    else if (node.type === 'ExportDefaultDeclaration') {
      const { declaration } = node;
      const isNamed = declaration.type.endsWith('Declaration') && 'id' in declaration && declaration.id;
      replaceKeepingLines(
        code,
        node.start,
        defaultKeywordsEnd(node, code),
        isNamed ? ';' : `;${HOOKS}.default =`,
      );
      code.appendRight(node.end, ';');
    }
  }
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

/** The parser takes them at any depth. @throws SourceError */
export function checkModuleSyntax(program: Ast.Program): void {
  const topLevel = new Set<Ast.Node>(program.body);
  function check(node: Ast.ModuleDeclaration): void {
    const { line, column } = node.loc?.start ?? {};
    if (!topLevel.has(node)) throw new SourceError('import and export belong at the top level', line, column);
  }
  simple(program, {
    ImportDeclaration: check,
    ExportNamedDeclaration: check,
    ExportAllDeclaration: check,
    ExportDefaultDeclaration: check,
  });
}

export function replaceKeepingLines(code: MagicString, start: number, end: number, text: string): void {
  code.update(start, end, text + code.original.slice(start, end).replace(/[^\n]/g, ''));
}

/** The value may be in parentheses, which its node does not include. */
export function defaultKeywordsEnd({ start }: Ast.ExportDefaultDeclaration, code: MagicString): number {
  return code.original.indexOf('default', start) + 'default'.length;
}

export function nameOf(node: Ast.Identifier | Ast.Literal): string {
  return node.type === 'Identifier' ? node.name : String(node.value);
}

/** Nothing for the whole namespace. */
export function importedName(specifier: Ast.ImportDeclaration['specifiers'][number]): string | undefined {
  if (specifier.type === 'ImportNamespaceSpecifier') return undefined;
  return specifier.type === 'ImportDefaultSpecifier' ? 'default' : nameOf(specifier.imported);
}

/** The expression for an export of a loaded module, or with no name for its namespace. */
export function readOf(source: Ast.Literal, name?: string): string {
  return `${HOOKS}.loaded[${JSON.stringify(source.value)}]${name === undefined ? '' : `[${JSON.stringify(name)}]`}`;
}

function importStatement({ source, specifiers }: Ast.ImportDeclaration): string {
  const names = specifiers.flatMap((specifier) => importedName(specifier) ?? []);
  const bindings = specifiers.map(
    (specifier) => `const ${specifier.local.name} = ${readOf(source, importedName(specifier))};`,
  );
  // Only one of the project's modules can have a top-level `await`.
  const wait = isRelative(String(source.value)) ? 'await ' : '';
  return `${wait}${HOOKS}.load(${JSON.stringify(source.value)}, ${JSON.stringify(names)});${bindings.join('')}`;
}
