// Only names can be copied in or stood in for, so `import * as fees` with `fees.rate` becomes `import { rate }`.
import type * as Ast from 'acorn';
import MagicString from 'magic-string';
import { freeName } from '../../../tool/name.ts';
import { defaultExportOf } from '../../javascript/exports.ts';
import { keyName } from '../../javascript/nodes.ts';
import { inputVariables } from '../../variables.ts';
import { ifItParses, rewriteModules } from '../own-modules.ts';
import type { ImportedName } from '../slice.ts';
import type { OwnModule, OwnModules } from '../types.ts';
import { JavaScriptModule, nodesIn, type NodePath } from './module.ts';

type Language = 'javascript' | 'typescript';
type Named = Omit<ImportedName, 'module'>;

/** The file and those that it imports, each with every line where it was. `framework` matches its modules. */
export function withNamedImports(
  source: string,
  language: Language,
  imports: OwnModules = new Map(),
  framework?: RegExp,
): OwnModule {
  return rewriteModules({ source, imports }, (file) => new Rewrite(file, language, framework).source());
}

class Rewrite {
  readonly #imports: OwnModules;
  readonly #language: Language;
  readonly #framework: RegExp | undefined;
  readonly #module: JavaScriptModule;
  readonly #code: MagicString;
  readonly #added = new Set<string>();

  constructor({ source, imports }: OwnModule, language: Language, framework: RegExp | undefined) {
    this.#imports = imports;
    this.#language = language;
    this.#framework = framework;
    this.#module = new JavaScriptModule(source, language);
    this.#code = new MagicString(this.#module.source);
  }

  source(): string {
    for (const { node, bindings } of this.#module.statements()) {
      const specifier = bindings[0]?.module ?? '';
      const whole = bindings.find(({ local, imported }) => local && !imported);
      const named = whole && this.#namesFor(whole, node);
      if (named) this.#replace(node, [...bindings.filter((each) => each !== whole), ...named], specifier);
      else if (node.type === 'ExportNamedDeclaration') this.#importWhatIsPassedOn(node);
    }
    return this.#code.toString();
  }

  /** `undefined` if the import must stay as it is. */
  #namesFor({ local, module: specifier }: ImportedName, statement: Ast.AnyNode): Named[] | undefined {
    const own = this.#imports.get(specifier);
    if (!own && !this.#framework?.test(specifier)) return undefined;
    const isNamespace = nodesIn(statement).some(({ node }) => node.type === 'ImportNamespaceSpecifier');
    const exported = own && !isNamespace && ifItParses(() => nameDefaultExport(own, local, this.#language));
    if (exported) return [{ local, imported: exported }];

    const reads = this.#module.readsOf(local);
    const members = reads.flatMap(memberRead);
    if (members.length > 0 && members.length === reads.length) return this.#nameMembers(local, members);
    // As in `import createTool from …`, where the default export is what has that name.
    return own || isNamespace ? undefined : [{ local, imported: local }];
  }

  #nameMembers(owner: string, members: { node: Ast.Node; name: string }[]): Named[] {
    // A name that could not be an input's is a keyword, or is provided to every tool.
    const isTaken = (name: string): boolean =>
      this.#module.hasName(name) || this.#added.has(name) || !inputVariables([name], 'javascript').has(name);
    const locals = new Map<string, string>();
    for (const { node, name } of members) {
      const local = locals.get(name) ?? freeName(isTaken(name) ? `${owner}_${name}` : name, isTaken);
      locals.set(name, local);
      this.#added.add(local);
      this.#code.update(node.start, node.end, local + this.#lineBreaksIn(node));
    }
    return Array.from(locals, ([imported, local]) => ({ local, imported }));
  }

  /** What an index file passes on with `export { a } from './b'`, it must have. */
  #importWhatIsPassedOn(node: Ast.ExportNamedDeclaration): void {
    const specifier = String(node.source?.value);
    const nameOf = (key: Ast.AnyNode): string => keyName({ key, computed: false }) ?? '';
    const named = node.specifiers.map(({ local, exported }) => ({
      local: nameOf(exported),
      imported: nameOf(local),
    }));
    const isFree = ({ local }: Named): boolean => local !== 'default' && !this.#module.declares(local);
    if (this.#imports.has(specifier) && named.every(isFree)) this.#replace(node, named, specifier);
  }

  #replace(statement: Ast.Node, named: Named[], specifier: string): void {
    const listed = named.map(({ local, imported }) =>
      local === imported ? local : `${imported} as ${local}`,
    );
    const text = `import { ${listed.join(', ')} } from ${JSON.stringify(specifier)};`;
    this.#code.update(statement.start, statement.end, text + this.#lineBreaksIn(statement));
  }

  #lineBreaksIn({ start, end }: Ast.Node): string {
    return this.#module.source.slice(start, end).replace(/[^\n]/g, '');
  }
}

/** The `owner.name` that a read of `owner` is part of, unless that is assigned to. */
function memberRead({ node: owner, parent }: NodePath): { node: Ast.Node; name: string }[] {
  const node = parent?.node;
  if (node?.type !== 'MemberExpression' || node.object !== owner || node.computed) return [];
  const holder = parent?.parent?.node;
  const isAssigned =
    holder?.type === 'UpdateExpression' || (holder?.type === 'AssignmentExpression' && holder.left === node);
  return node.property.type === 'Identifier' && !isAssigned ? [{ node, name: node.property.name }] : [];
}

/**
 * The name of a file's default export, which is first given `wanted` if it has none. `undefined` if there is none, or
 * if it only lists the file's names, as `module.exports = { a, b }` does: a tool then takes those that it uses.
 */
function nameDefaultExport(file: OwnModule, wanted: string, language: Language): string | undefined {
  const module = new JavaScriptModule(file.source, language);
  const value = defaultExportOf(module.program);
  const statement = value && module.program.body.find(({ end }) => end >= value.end);
  if (!statement) return undefined;
  if (value.type === 'Identifier') return value.name;
  if (value.type.endsWith('Declaration') && 'id' in value && value.id?.type === 'Identifier')
    return value.id.name;
  if (
    value.type === 'ObjectExpression' &&
    value.properties.every((each) => 'shorthand' in each && each.shorthand)
  )
    return undefined;

  const name = freeName(wanted, (taken) => module.hasName(taken));
  const expression = module.source.slice(value.start, value.end);
  const named = `const ${name} = ${expression};\nexport default ${name};`;
  file.source = module.source.slice(0, statement.start) + named + module.source.slice(statement.end);
  return name;
}
