import type * as Ast from 'acorn';
import { full } from 'acorn-walk';
import { analyze } from 'eslint-scope';
import { commonJsExports } from '../javascript/exports.ts';
import { calleeName, isFunction, keyName } from '../javascript/nodes.ts';
import { outline } from '../javascript/outline.ts';
import { parseJavaScript, stripTypes } from '../javascript/parse.ts';
import { literalValue } from '../parameters/javascript/literals.ts';
import { isDefinition } from './literals.ts';
import type { Declaration, Survey } from './types.ts';

const BROWSER_GLOBALS =
  /^(window|document|navigator|(local|session)Storage|indexedDB|DOMParser|XMLHttpRequest|WebSocket|Worker|Image|FileReader|alert)$/;
/** Wider than the frameworks' own, since projects wrap those. */
const MAY_MAKE_TOOLS = /[tT]ools?$|^setRequestHandler$|^((generate|stream)Text|\w*Agent)$/;

/** @throws SourceError */
export function surveyJavaScript(path: string, text: string, isTypeScript: boolean): Survey {
  const written = text.replace(/^#!/, '//');
  const source = isTypeScript ? stripTypes(written) : written;
  const program = parseJavaScript(source);
  const { declarations, defaultExport, hasReturn } = outline(program);
  const exported = new Set([
    defaultExport,
    ...commonJsExports(program).keys(),
    ...program.body.flatMap(exportedBy),
  ]);
  const scopes = analyze(program as never, { ecmaVersion: 2025, sourceType: 'module' });
  const globals = scopes.globalScope?.through.map(({ identifier }) => identifier.name) ?? [];

  const found: Required<Pick<Survey, 'makers' | 'literals'>> = { makers: [], literals: [] };
  const bindings: Declaration[] = [];
  full(program, (node) => {
    const [firstLine = 1, lastLine = 1] = [node.loc?.start.line, node.loc?.end.line];
    const maker = makerName(node);
    if (MAY_MAKE_TOOLS.test(maker))
      found.makers.push({ firstLine, lastLine, isHandler: maker === 'setRequestHandler' });
    const value =
      node.type === 'ObjectExpression' && node.properties.length > 1 ? literalValue(node) : undefined;
    if (isDefinition(value)) found.literals.push({ value, line: firstLine });
    bindings.push(...importsBy(node, source), ...assignedBy(node, source));
  });

  const own = Array.from(declarations.values(), ({ name, value, isUsed }) => ({
    name,
    code: value ? source.slice(value.start, value.end) : '',
    ...(isFunction(value) && {
      function: {
        hasParameters: value.params.length > 0,
        isExported: exported.has(name),
        isUsedAtTopLevel: isUsed,
      },
    }),
    methods: methodsOf(value),
  }));
  return {
    path,
    ...found,
    declarations: [...own, ...bindings],
    isScript: hasReturn || globals.some((name) => /^(\$\w+|input)$/.test(name)),
    browserGlobals: globals.filter((name) => BROWSER_GLOBALS.test(name)),
  };
}

function makerName(node: Ast.AnyNode): string {
  if (node.type === 'ClassDeclaration')
    return node.superClass?.type === 'Identifier' ? node.superClass.name : '';
  const isCall = node.type === 'CallExpression' || node.type === 'NewExpression';
  return (isCall && calleeName(node as Ast.CallExpression)) || '';
}

/** What `import` or `const ... = require(...)` binds. */
function importsBy(node: Ast.AnyNode, source: string): Declaration[] {
  const binding = (name: string, module: string, imported = name): Declaration => ({
    name,
    code: '',
    imported: { module, name: imported },
  });
  if (node.type === 'ImportDeclaration')
    return node.specifiers.map((each) => {
      const imported =
        each.type === 'ImportSpecifier' ? keyName({ key: each.imported, computed: false }) : '';
      return binding(each.local.name, String(node.source.value), imported);
    });
  if (node.type !== 'VariableDeclarator' || !node.init) return [];
  const [, module] =
    /^(?:require|await import)\(["'](.*?)["']\)/.exec(source.slice(node.init.start, node.init.end)) ?? [];
  const names = source.slice(node.id.start, node.id.end).match(/[\w$]+/g) ?? [];
  return module === undefined ? [] : names.map((name) => binding(name, module, ''));
}

/** A client is often set later, or taken out of its package's default export. */
function assignedBy(node: Ast.AnyNode, source: string): Declaration[] {
  const textOf = ({ start, end }: Ast.Node): string => source.slice(start, end);
  if (node.type === 'AssignmentExpression' && node.left.type === 'Identifier')
    return [{ name: node.left.name, code: textOf(node.right) }];
  const { id, init } = node.type === 'VariableDeclarator' ? node : {};
  if (id?.type !== 'ObjectPattern' || init?.type !== 'Identifier') return [];
  return Array.from(textOf(id).match(/[\w$]+/g) ?? [], (name) => ({ name, code: init.name }));
}

function methodsOf(value: Ast.AnyNode | undefined): string[] {
  const members = value?.type === 'ClassDeclaration' ? value.body.body : [];
  return members
    .flatMap((member) =>
      member.type === 'MethodDefinition' && member.kind === 'method' ? (keyName(member) ?? []) : [],
    )
    .filter((name) => !name.startsWith('_'));
}

function exportedBy(node: Ast.AnyNode): (string | undefined)[] {
  if (node.type !== 'ExportNamedDeclaration') return [];
  const { declaration, specifiers } = node;
  const ids =
    declaration?.type === 'VariableDeclaration'
      ? declaration.declarations.map(({ id }) => id)
      : [declaration?.id];
  return [...ids, ...specifiers.map(({ local }) => local)].map((id) =>
    id?.type === 'Identifier' ? id.name : undefined,
  );
}
