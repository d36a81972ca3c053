// Imports that give the code something else in Node than in the page.
import type * as Ast from 'acorn';
import { isFromNpm, packageNameOf } from '../../../../source/javascript/specifiers.ts';
import { importedName, nameOf } from '../../../../source/javascript/module-syntax.ts';
import { codeOf } from '../../../../tool/files.ts';
import { camelCase, keyOf, lines, quote } from '../literals.ts';
import { lockedAs } from '../locks.ts';
import { depthOfJson } from './depths.ts';
import type { Editor } from './editor.ts';
import { mayChangeImported } from './module-state.ts';
import { textOf } from './parsed-module.ts';

export function mayBeCommonJs(specifier: string, { conversion: { tool, esPackages } }: Editor): boolean {
  const name = packageNameOf(specifier) ?? '';
  return isFromNpm(specifier, { ...tool, packages: [] }) && !esPackages.has(lockedAs(name, tool) ?? '');
}

/** Takes the names of an import from the package as a whole. `node` is the statement as written, with its types. */
export function importThroughHelper(editor: Editor, node: Ast.ImportDeclaration, wanted: string): void {
  const { module } = editor;
  const isValue = ({ local }: Ast.ImportDeclaration['specifiers'][number]): boolean =>
    (module.topLevel.get(local.name)?.references.length ?? 0) > 0;
  const named = node.specifiers.filter((each) => each.type === 'ImportSpecifier');
  const namespace = node.specifiers.find((each) => each.type === 'ImportNamespaceSpecifier' && isValue(each));
  const values = named.filter(isValue);
  // In TypeScript the namespace may hold types too, which a constant cannot.
  if (values.length === 0 && (!namespace || module.isTypeScript)) return;

  const from = `from ${quote(String(node.source.value))};`;
  const whole = editor.names.claim(wanted);
  const types = module.isTypeScript ? named.filter((each) => !isValue(each)) : [];
  const first = node.specifiers.find(({ type }) => type === 'ImportDefaultSpecifier');
  const fields = values.map((each) =>
    [...new Set([keyOf(importedName(each) ?? 'default'), each.local.name])].join(': '),
  );
  const text = lines(
    `import ${first ? `${first.local.name}, ` : ''}* as ${whole} ${from}`,
    types.length > 0 &&
      `import type { ${types.map((each) => textOf(module, each).replace(/^type\s+/, '')).join(', ')} } ${from}`,
    `const ${namespace?.local.name ?? `{ ${fields.join(', ')} }`} = ${editor.helper('interop', 'exportsOf')}(${whole});`,
  );
  editor.code.overwrite(node.start, node.end, text);
}

/** The same for `export { name } from`. `asRun` is the statement without its types. */
export function reExportThroughHelper(
  editor: Editor,
  node: Ast.ExportNamedDeclaration,
  asRun: Ast.ExportNamedDeclaration,
  specifier: string,
  wanted: string,
): void {
  const { module, names } = editor;
  if (asRun.specifiers.every(({ local }) => nameOf(local) === 'default')) return;
  const from = `from ${quote(specifier)};`;
  const whole = names.claim(wanted);
  const types = node.specifiers.filter(({ start }) => !asRun.specifiers.some((each) => each.start === start));
  const exports = asRun.specifiers.map(({ local, exported }) => [
    keyOf(nameOf(local)),
    names.claim(camelCase(`${nameOf(local)} export`)),
    textOf(module, exported),
  ]);
  const text = lines(
    `import * as ${whole} ${from}`,
    types.length > 0 && `export { ${types.map((each) => textOf(module, each)).join(', ')} } ${from}`,
    `const { ${exports.map(([key, local]) => `${key}: ${local}`).join(', ')} } = ${editor.helper('interop', 'exportsOf')}(${whole});`,
    `export { ${exports.map(([, local, exported]) => `${local} as ${exported}`).join(', ')} };`,
  );
  editor.code.overwrite(node.start, node.end, text);
}

/**
 * Whether each call needs its own copy of a JSON file that the tool's source imports, which is then noted. A file
 * that is named twice is not copied, since both places must see one object.
 */
export function claimCopy({ conversion, module }: Editor, path: string | undefined): boolean {
  const { tool, copied } = conversion;
  const text = path?.endsWith('.json') ? tool.files?.[path] : undefined;
  if (!path || typeof text !== 'string') return false;
  const isNamedOnce = codeOf(tool).split(path.replace(/.*\//, '')).length === 2;
  if (!isNamedOnce || !mayChangeImported(module, depthOfJson(text))) return false;
  copied.add(path);
  return true;
}
