import { descendantsOf, type Node } from '../../parameters/python/tree.ts';
import { PythonTypes } from '../../parameters/python/types.ts';
import { change, notesOnFramework } from '../notes.ts';
import { withOwnModules } from '../own-modules.ts';
import { joinCode, Slicer, type ImportedName } from '../slice.ts';
import type { AdaptedTool, Framework, OwnModules } from '../types.ts';
import aiohttpClient from './aiohttp_client.py?raw';
import dotenv from './dotenv_loader.py?raw';
import { limitsOfModules, notesOnAiohttp } from './limits.ts';
import { PYTHON_SYNTAX } from './own-modules.ts';
import { settingsIn } from './settings.ts';
import { importedModules, PythonModule, topStatementOf, type PythonStatement } from './statements.ts';

type Extract = { fields: Omit<AdaptedTool['fields'], 'name'> } & Pick<AdaptedTool, 'notes'>;

/** A Python file without its framework, from which each tool's own source is cut. */
export class PythonFile {
  readonly #module: PythonModule;
  readonly #framework: Framework;
  readonly #statements: PythonStatement[];
  readonly #replaced: ImportedName[];
  readonly #slicer: Slicer<PythonStatement>;
  readonly #standIns: Slicer<PythonStatement>;

  /** `cuts` are the nodes to leave out of the statements, and `launchers` the names of the tools and their server. */
  constructor(
    module: PythonModule,
    framework: Framework,
    cuts: Node[],
    launchers: string[],
    imports?: OwnModules,
  ) {
    this.#module = module;
    this.#framework = framework;
    const isReplaced = ({ module }: ImportedName): boolean =>
      framework.modules.test(module) || module === 'aiohttp' || module === 'dotenv';
    const ofFramework = module.bindings.filter(isReplaced).map(({ local }) => local);
    const all = withOwnModules(module.statements(cuts, ofFramework), imports, PYTHON_SYNTAX);
    const dropped = all.filter(
      ({ bindings, node }) => bindings.length > 0 && bindings.every(isReplaced) && !hasFallback(node),
    );
    this.#statements = all.filter((statement) => !dropped.includes(statement));
    this.#replaced = dropped.flatMap(({ bindings }) => bindings);
    this.#slicer = new Slicer(
      this.#statements,
      new Set([...launchers, ...this.#replaced.map(({ local }) => local)]),
    );
    const ofAiohttp = this.#replaced.some(({ module }) => module === 'aiohttp');
    const standIns = [framework.standIns ?? '', dotenv, ofAiohttp ? aiohttpClient : ''].flatMap((code) =>
      new PythonModule(code).statements(),
    );
    const isFirst = (statement: PythonStatement): boolean =>
      standIns.find(({ node }) => node.text === statement.node.text) === statement;
    this.#standIns = new Slicer(
      standIns.filter((statement) => statement.isDefinition && isFirst(statement)),
      new Set(),
    );
  }

  /** The source that `definition` needs, followed by `adapter`, which calls it. */
  extract(definition: Node | undefined, adapter = ''): Extract {
    const top = definition && topStatementOf(definition);
    // Nobody can tell what `import *` or `from __future__` is needed for.
    const isAlwaysKept = ({ imported, module }: ImportedName): boolean =>
      imported === '*' || module === '__future__';
    const roots = this.#statements.filter(
      ({ node, bindings }) => node === top || bindings.some(isAlwaysKept),
    );
    const adapterUses = new PythonModule(adapter).statements().flatMap(({ evaluates }) => evaluates);
    const slice = this.#slicer.slice(roots, adapterUses);
    const { statements } = slice;

    const evaluated = new Set([...statements.flatMap(({ evaluates }) => evaluates), ...adapterUses]);
    const standIns = this.#standInsFor([...evaluated].filter((name) => !this.#slicer.defines(name)));
    const missing = this.#replaced.filter(
      ({ local, imported }) => evaluated.has(local) && !this.#standIns.defines(imported),
    );

    const texts = statements.map(({ text }) => text);
    const firstCode = statements.findIndex(({ bindings }) => bindings.length === 0);
    if (standIns)
      texts.splice(
        firstCode < 0 ? texts.length : firstCode,
        0,
        `\n\n\n# Stands in for what the code had around it.\n${standIns}\n`,
      );
    const variables = settingsIn(
      statements.map(({ node }) => node),
      new PythonTypes(this.#module.values),
    );
    return {
      fields: {
        language: 'python',
        source: joinCode([this.#module.header, ...texts, adapter && `\n\n\n${adapter}`]),
        variables,
      },
      notes: [
        ...notesOnFramework(
          this.#framework,
          this.#replaced.map(({ module }) => module),
          missing.map(({ local }) => local),
        ),
        ...(adapter
          ? [change('Added a function at the end, which calls the tool as its framework would.')]
          : []),
        ...(standIns.includes('class ClientSession') ? notesOnAiohttp(texts.join('')) : []),
        ...this.#slicer.notesOn(slice),
        ...limitsOfModules(importedModules(statements)),
      ],
    };
  }

  /** The stand-ins go by the names under which the code imported the originals. */
  #standInsFor(names: string[]): string {
    const aliased = this.#replaced.filter(
      ({ local, imported }) => local !== imported && names.includes(local),
    );
    const { statements } = this.#standIns.slice([], [...names, ...aliased.map(({ imported }) => imported)]);
    return aliased.reduce(
      (code, { local, imported }) => code.replace(new RegExp(`\\b${imported}\\b`, 'g'), local),
      // The stand-ins' own type checks mean nothing in a tool.
      joinCode(statements.map(({ text }) => text.replace(/TYPE_CHECKING, | +# type: .*/g, ''))).trim(),
    );
  }
}

/** `try: import ...` that assigns something else where the import fails, as it will here. */
function hasFallback(node: Node): boolean {
  return node.kind === 'TryStatement' && descendantsOf(node).some(({ kind }) => kind === 'AssignStatement');
}
