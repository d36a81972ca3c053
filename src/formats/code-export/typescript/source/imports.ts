// Makes a module's imports work outside the page, and notes the packages among them.
import type * as Ast from 'acorn';
import { simple } from 'acorn-walk';
import { isRelative, pathBeside, resolveImport } from '../../../../schema/paths.ts';
import { isZod3 } from '../../../../source/entry-point.ts';
import { relativePath } from '../../../../source/files/rename.ts';
import { importedName } from '../../../../source/javascript/module-syntax.ts';
import { keyName } from '../../../../source/javascript/nodes.ts';
import { isInSandbox, isNodeModule, packageNameOf } from '../../../../source/javascript/specifiers.ts';
import { codeOf, languageOfFile } from '../../../../tool/files.ts';
import { LeftOut } from '../../choose.ts';
import { camelCase, importOf, keyOf, quote } from '../literals.ts';
import type { Editor } from './editor.ts';
import { claimCopy, importThroughHelper, mayBeCommonJs, reExportThroughHelper } from './interop.ts';
import { isCommonJs, nodeOf, textOf } from './parsed-module.ts';
import { exportedPathOf } from './project-module.ts';

interface Target {
  specifier: string;
  /** `require` of it gives what `import * as` does, and not its default export. */
  isNamespace: boolean;
  /** An `import` can stand for `require` of it. A package may have another build for each. */
  isImportable: boolean;
  /** Its path in the project, if it is one of the files. */
  file?: string;
}

/** `from` is the module's path in the project, and empty for a tool's own source. */
export function rewriteImports(editor: Editor, from: string): void {
  const { module } = editor;
  function retarget(source: Ast.AnyNode | null | undefined, isStatic: boolean): Target | undefined {
    const written = textIn(source);
    if (!source || written === undefined) return undefined;
    const target = targetOf(written, from, editor);
    if (!target && isStatic) throw new LeftOut(`It imports ${written}, which is not among its files.`);
    if (target && target.specifier !== written) editor.replace(source, quote(target.specifier));
    return target;
  }

  for (const statement of module.statements) {
    if (!('source' in statement) || !statement.source) continue;
    const asRun = module.ast.body.find(({ start }) => start === statement.start);
    const target = retarget(statement.source, asRun !== undefined);
    if (!target) continue;
    const { specifier, file } = target;
    const isCommonJsFile = /\.c[jt]s$/.test(specifier);
    if (
      asRun?.type === 'ExportNamedDeclaration' &&
      from !== '' &&
      (isCommonJsFile || mayBeCommonJs(specifier, editor))
    )
      reExportThroughHelper(
        editor,
        statement as Ast.ExportNamedDeclaration,
        asRun,
        specifier,
        moduleName(specifier),
      );
    if (asRun?.type !== 'ImportDeclaration') continue;
    const [only, ...more] = asRun.specifiers;
    if (isCommonJsFile) importWhole(editor, asRun, specifier);
    else if (mayBeCommonJs(specifier, editor))
      importThroughHelper(editor, statement as Ast.ImportDeclaration, moduleName(specifier));
    else if (
      from === '' &&
      only?.type === 'ImportDefaultSpecifier' &&
      more.length === 0 &&
      claimCopy(editor, file)
    )
      editor.code.overwrite(
        statement.start,
        statement.end,
        `const ${only.local.name} = ${copyOf(editor, specifier)};`,
      );
  }
  simple(module.ast, { ImportExpression: ({ source }) => retarget(source, false) });

  const staysCommonJs = from !== '' && isCommonJs(module);
  const left = (module.free.get('require') ?? []).filter((reference) => {
    const call = module.parentOf(nodeOf(reference));
    if (call?.type !== 'CallExpression' || call.callee !== nodeOf(reference)) return true;
    const target = retarget(call.arguments[0], false);
    if (!target?.isImportable || staysCommonJs) return true;
    if (from === '' && reference.from.type === 'module' && claimCopy(editor, target.file))
      editor.code.overwrite(call.start, call.end, copyOf(editor, target.specifier));
    else replaceRequire(editor, call, target);
    return false;
  });
  if (left.length === 0 || staysCommonJs) return;
  const create = editor.names.claim('createRequire');
  editor.imports.push(importOf('node:module', ['createRequire', create]));
  editor.prelude.push(`const require = ${create}(import.meta.url);`);
}

function targetOf(written: string, from: string, { conversion, path, module }: Editor): Target | undefined {
  const { files = {}, packages = [] } = conversion.tool;
  if (isNodeModule(written)) return { specifier: written, isNamespace: false, isImportable: true };
  if (!isRelative(written)) {
    if (packageNameOf(written) === undefined || written.includes(':')) return undefined;
    conversion.packages.add(written);
    // Zod 4 ships its predecessor, so that one version serves all the tools. That converter reads only Zod 3.
    const specifier =
      written === 'zod' && (packages.some(isZod3) || codeOf(conversion.tool).includes('zod-to-json-schema'))
        ? 'zod/v3'
        : written;
    return {
      specifier,
      isNamespace: !/^(axios|node-fetch)$/.test(written),
      isImportable: isInSandbox(written),
    };
  }
  const found = resolveImport(from, written, (candidate) => Object.hasOwn(files, candidate));
  if (found === undefined) return undefined;
  const exported = exportedPathOf(conversion, found);
  const isMoved = exported !== conversion.layout.root + found;
  // Only TypeScript may import `a.ts` as `a.js`.
  const isRenamed = !module.isTypeScript && /\.[cm]?js$/.test(written) && pathBeside(from, written) !== found;
  const specifier = isMoved || isRenamed || !written.startsWith('.') ? relativePath(path, exported) : written;
  return {
    specifier,
    isNamespace: !!languageOfFile(exported) && !/\.c[jt]s$/.test(exported),
    isImportable: true,
    file: found,
  };
}

function replaceRequire(editor: Editor, call: Ast.CallExpression, { specifier, isNamespace }: Target): void {
  const { module, code } = editor;
  const declarator = module.parentOf(call);
  const declaration = declarator && module.parentOf(declarator);
  const from = `from ${quote(specifier)};`;
  const isAlone =
    declaration?.type === 'VariableDeclaration' &&
    declaration.kind === 'const' &&
    declaration.declarations.length === 1;
  if (isAlone && declarator?.type === 'VariableDeclarator' && module.parentOf(declaration) === module.ast) {
    const { id } = declarator;
    const whole = id.type === 'Identifier' && `${isNamespace ? '* as ' : ''}${id.name}`;
    const clause = whole || ((isNamespace || isNodeModule(specifier)) && namedImports(id));
    if (clause) return void code.overwrite(declaration.start, declaration.end, `import ${clause} ${from}`);
  }
  const name = editor.names.claim(moduleName(specifier));
  editor.imports.push(`import ${isNamespace ? '* as ' : ''}${name} ${from}`);
  code.overwrite(call.start, call.end, name);
}

function copyOf(editor: Editor, specifier: string): string {
  const name = editor.names.claim(moduleName(specifier));
  editor.imports.push(`import ${name} from ${quote(specifier)};`);
  return `structuredClone(${name})`;
}

function namedImports(pattern: Ast.Pattern): string | undefined {
  if (pattern.type !== 'ObjectPattern') return undefined;
  const names = pattern.properties.map((entry) => {
    if (entry.type !== 'Property' || entry.computed || entry.value.type !== 'Identifier') return undefined;
    return [...new Set([keyOf(keyName(entry) ?? ''), entry.value.name])].join(' as ');
  });
  return names.every(Boolean) ? `{ ${names.join(', ')} }` : undefined;
}

/** Node finds only some of the names that CommonJS exports. */
function importWhole(editor: Editor, node: Ast.ImportDeclaration, specifier: string): void {
  if (node.specifiers.every(({ type }) => type === 'ImportDefaultSpecifier')) return;
  const whole = editor.names.claim(moduleName(specifier));
  const declarations = node.specifiers.map((each) => {
    const name = importedName(each) ?? 'default';
    const target = textOf(editor.module, each.local);
    return name === 'default'
      ? `const ${target} = ${whole};`
      : `const { ${[...new Set([keyOf(name), target])].join(': ')} } = ${whole};`;
  });
  editor.imports.push(`import ${whole} from ${quote(specifier)};`);
  editor.prelude.push(...declarations);
  editor.code.remove(node.start, node.end);
}

function moduleName(specifier: string): string {
  return `${camelCase(specifier.replace(/.*[/:]/, '').replace(/\.\w+$/, ''))}Module`;
}

function textIn(node: Ast.AnyNode | null | undefined): string | undefined {
  if (node?.type === 'Literal') return typeof node.value === 'string' ? node.value : undefined;
  return node?.type === 'TemplateLiteral' && node.expressions.length === 0
    ? (node.quasis[0]?.value.cooked ?? undefined)
    : undefined;
}
