import type * as Ast from 'acorn';
import { analyze, type Reference, type ScopeManager } from 'eslint-scope';
import { keyName } from '../../javascript/nodes.ts';
import { parseJavaScript, stripTypes } from '../../javascript/parse.ts';
import { asTypeNode, parseTyped } from '../../parameters/javascript/typed-syntax.ts';
import { countLines, type ImportedName, type Statement } from '../slice.ts';

export interface JavaScriptStatement extends Statement {
  node: Ast.AnyNode;
  /** The line on which `text` begins. */
  firstLine: number;
}

type Slice = (start: number, end: number) => string;

const DEMO_CALL =
  /^(await )?(console\.\w+|dotenv\.config|require\(.dotenv.\)\.config)\(|^if \((require\.main|import\.meta)\b/;

/** A JavaScript or TypeScript file as statements, with its types where the parser can keep them. */
export class JavaScriptModule {
  readonly source: string;
  readonly program: Ast.Program;
  /** The comments above the first import, where a licence is. */
  readonly header: string;
  readonly #scopes: ScopeManager;
  readonly #references = new Map<object, Reference>();

  /** @throws SourceError */
  constructor(text: string, language: 'javascript' | 'typescript') {
    const source = text.replace(/^#!.*/, '');
    const typed = language === 'typescript' ? parseTyped(source) : undefined;
    this.source = typed || language === 'javascript' ? source : stripTypes(source);
    this.program = typed ?? parseJavaScript(this.source);
    const [first] = this.program.body;
    this.header = first && bindingsOf(first).length > 0 ? this.source.slice(0, first.start).trimEnd() : '';
    // Of TypeScript's own nodes only `value as Type` and its kin hold code.
    const fallback = ({ type }: { type: string }): string[] =>
      /^TS(As|NonNull|Satisfies|Instantiation)Expression$|^TSTypeAssertion$/.test(type) ? ['expression'] : [];
    this.#scopes = analyze(this.program as never, {
      ecmaVersion: 2025,
      sourceType: 'module',
      optimistic: true,
      fallback,
    });
    for (const { references } of this.#scopes.scopes)
      for (const reference of references) this.#references.set(reference.identifier, reference);
  }

  /** The top-level statements. `slice` gives their text, if that is being edited. */
  statements(slice: Slice = (start, end) => this.source.slice(start, end)): JavaScriptStatement[] {
    let from = this.header.length;
    return this.program.body.map((node) => {
      const end =
        node.end + (/^[ \t]*\/\/.*/.exec(this.source.slice(node.end, node.end + 500))?.[0].length ?? 0);
      const above = this.source.slice(from, node.start);
      from = end;
      return this.describe(
        node,
        above + slice(node.start, node.end) + this.source.slice(node.end, end),
        above,
      );
    });
  }

  describe(node: Ast.AnyNode, text: string, above = ''): JavaScriptStatement {
    const line = node.loc?.start.line ?? 1;
    const declaration = ('declaration' in node && node.declaration) || node;
    const isType = /^TS\w+(Declaration|Function)$/.test(declaration.type);
    const defines = isType
      ? [asTypeNode(declaration).id?.name ?? '']
      : this.#scopes
          .getDeclaredVariables(declaration as never)
          .flatMap(({ name, defs }) => (defs[0]?.type === 'Parameter' ? [] : name));
    const isDefinition = isType || node.type.endsWith('Declaration');
    const isStartUp = DEMO_CALL.test(this.source.slice(node.start, node.end));
    const firstLine = line - countLines(above) + 1;
    const bindings = bindingsOf(node);
    return {
      node,
      line,
      firstLine,
      text,
      defines,
      uses: this.usesOf(node),
      bindings,
      isDefinition,
      hasEffect: !isDefinition,
      isStartUp,
    };
  }

  /** The names that a node reads from outside itself. Those of imported types are left out, since types never run. */
  usesOf(root: Ast.AnyNode): string[] {
    return nodesIn(root).flatMap(({ node }) => {
      const typeName = asTypeNode(node).typeName?.name;
      if (typeName) return this.#declaresType(typeName) ? typeName : [];
      const reference = this.#references.get(node);
      const declared = reference?.resolved?.identifiers[0] as Ast.Identifier | undefined;
      const isInside = declared && root.start <= declared.start && declared.end <= root.end;
      const isOutside = reference && !isInside && reference.identifier.name !== 'arguments';
      return isOutside ? reference.identifier.name : [];
    });
  }

  /** The value that a variable is declared with, or the node itself if it is no variable. */
  resolve(node: Ast.AnyNode | undefined): Ast.AnyNode | undefined {
    const declared = node && (this.#references.get(node)?.resolved?.defs[0]?.node as Ast.AnyNode | undefined);
    return (declared?.type === 'VariableDeclarator' ? declared.init : declared) ?? node;
  }

  /** From now on, the names in this node count as not read. */
  forget(root: Ast.AnyNode): void {
    for (const { node } of nodesIn(root)) this.#references.delete(node);
  }

  /** The places where a top-level variable is read. */
  readsOf(name: string): NodePath[] {
    return nodesIn(this.program).filter(({ node }) => {
      const reference = this.#references.get(node);
      return (
        reference?.isRead() && reference.resolved?.name === name && reference.resolved.scope.type === 'module'
      );
    });
  }

  /** Whether any scope declares or uses a variable of this name. */
  hasName(name: string): boolean {
    return this.#scopes.scopes.some(
      ({ set, references }) => set.has(name) || references.some(({ identifier }) => identifier.name === name),
    );
  }

  /** Whether any scope has a variable of this name that is not imported. */
  declares(name: string): boolean {
    const isImported = this.program.body.flatMap(bindingsOf).some(({ local }) => local === name);
    return this.#scopes.scopes.some(({ set, type }) => set.has(name) && !(isImported && type === 'module'));
  }

  /** Whether a name is declared nowhere in the file. */
  isGlobal(node: Ast.AnyNode): boolean {
    return this.#references.get(node)?.resolved === null;
  }

  #declaresType(name: string): boolean {
    return this.program.body.some((statement) => {
      const node = asTypeNode(statement).declaration ?? asTypeNode(statement);
      return node.type.startsWith('TS') && node.id?.name === name;
    });
  }
}

export interface NodePath {
  node: Ast.AnyNode;
  parent: NodePath | undefined;
}

/** Every node under `root` and itself, those of TypeScript too, which acorn's walker does not know. */
export function nodesIn(root: Ast.AnyNode): NodePath[] {
  const places: NodePath[] = [];
  const visit = (value: unknown, parent: NodePath | undefined): void => {
    if (Array.isArray(value)) return value.forEach((item) => visit(item, parent));
    if (typeof value !== 'object' || value === null || !('type' in value)) return;
    const place = { node: value as Ast.AnyNode, parent };
    places.push(place);
    for (const inner of Object.values(value)) visit(inner, place);
  };
  visit(root, undefined);
  return places;
}

/** The module of `require('module')` or `import('module')`. */
export function requiredModule(node: Ast.AnyNode | null | undefined): string | undefined {
  const isRequire =
    node?.type === 'CallExpression' && node.callee.type === 'Identifier' && node.callee.name === 'require';
  const specifier = isRequire
    ? node.arguments[0]
    : node?.type === 'ImportExpression'
      ? node.source
      : undefined;
  return specifier?.type === 'Literal' ? String(specifier.value) : undefined;
}

/** What `import` or `const ... = require(...)` binds. An import for its effect alone binds the empty name. */
function bindingsOf(node: Ast.AnyNode): ImportedName[] {
  if (node.type === 'ImportDeclaration') {
    const module = String(node.source.value);
    if (node.specifiers.length === 0) return [{ local: '', imported: '', module }];
    return node.specifiers.map((specifier) => {
      const imported =
        specifier.type === 'ImportSpecifier' ? keyName({ key: specifier.imported, computed: false }) : '';
      return { local: specifier.local.name, imported: imported ?? '', module };
    });
  }
  const [declarator, second] = node.type === 'VariableDeclaration' ? node.declarations : [];
  const module = requiredModule(declarator?.init);
  if (!declarator || second || module === undefined) return [];
  if (declarator.id.type === 'Identifier') return [{ local: declarator.id.name, imported: '', module }];
  const properties = declarator.id.type === 'ObjectPattern' ? declarator.id.properties : [];
  return properties.flatMap((property) =>
    property.type === 'Property' && property.value.type === 'Identifier'
      ? { local: property.value.name, imported: keyName(property) ?? '', module }
      : [],
  );
}

/** Code that is to be added to a file. */
export function statementsIn(code: string): JavaScriptStatement[] {
  return new JavaScriptModule(`\n\n${code}`, 'typescript').statements();
}
