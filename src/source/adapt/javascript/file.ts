import type * as Ast from 'acorn';
import { notesOnFramework } from '../notes.ts';
import { joinCode, Slicer, type ImportedName } from '../slice.ts';
import type { JavaScriptFramework, Note, Probe } from '../types.ts';
import type { JavaScriptTool } from './find-tools.ts';
import { isBuiltIn, limitsOf } from './limits.ts';
import type { JavaScriptModule, JavaScriptStatement } from './module.ts';
import { factoryIn, Replacements } from './replacements.ts';

/** Can be called, constructed and read from without end, and is empty text. */
const DUMMY = `new Proxy(function () {}, { get: (_, key) => key === Symbol.toPrimitive || key === 'toJSON' ? () => '' : key === 'then' ? undefined : __dummy, has: () => false, apply: () => __dummy, construct: () => __dummy })`;

interface Extract {
  source: string;
  notes: Note[];
  probe: Omit<Probe, 'makesSeveral'>;
}

/** A JavaScript or TypeScript file without its framework, from which each tool's own source is cut. */
export class JavaScriptFile {
  /** The name of the function that makes a tool. */
  readonly factory: string;
  readonly #module: JavaScriptModule;
  readonly #framework: JavaScriptFramework;
  readonly #statements: JavaScriptStatement[];
  readonly #replaced: ImportedName[];
  readonly #slicer: Slicer<JavaScriptStatement>;
  readonly #replacements: Replacements;

  /** `all` are the module's statements with their edits, and those copied from other files. */
  constructor(
    module: JavaScriptModule,
    all: JavaScriptStatement[],
    framework: JavaScriptFramework,
    tools: JavaScriptTool[],
  ) {
    this.#module = module;
    this.#framework = framework;
    const isReplaced = ({ module, imported }: ImportedName): boolean =>
      framework.modules.test(module) || framework.makers.includes(imported);
    this.#statements = all.filter(({ bindings }) => !bindings.some(isReplaced));
    this.#replaced = all.flatMap(({ bindings }) => (bindings.some(isReplaced) ? bindings : []));
    const ofFramework = this.#replaced.map(({ local }) => local).filter((name) => name !== 'z');
    // A tool that is a statement of its own has no name to reach it by, and is no set-up for the others.
    for (const statement of this.#statements)
      statement.isStartUp ||= tools.some(({ ancestors }) => ancestors.at(-2) === statement.node);
    this.#slicer = new Slicer(
      this.#statements,
      new Set([...tools.map(({ holder }) => holder), ...ofFramework]),
    );
    const factory = factoryIn(module, framework);
    this.factory = factory.local;
    this.#replacements = new Replacements(framework, factory, this.#replaced, (name) => this.defines(name));
  }

  defines(name: string): boolean {
    return this.#slicer.defines(name);
  }

  /** The source that some top-level statements need, and after it the `added` ones with what those need. */
  extract(targets: Ast.AnyNode[], added: JavaScriptStatement[] = []): Extract {
    const roots = this.#statements.filter(({ node }) => targets.includes(node) || 'directive' in node);
    const isAdded = (name: string): boolean => added.some(({ defines }) => defines.includes(name));
    const slice = this.#slicer.slice(
      roots,
      added.flatMap(({ uses }) => uses).filter((name) => !isAdded(name)),
    );
    const statements = [...slice.statements, ...added];
    const free = [...slice.names].filter((name) => !this.defines(name));
    const texts = statements.map(({ text }) => text);
    const { imports, standIns, missing } = this.#replacements.supply(texts.join(''), free);

    const firstCode = statements.findIndex(
      ({ bindings, node }) => bindings.length === 0 && !('directive' in node),
    );
    texts.splice(firstCode, 0, standIns && `\n\n// Stands in for ${this.#framework.label}.\n${standIns}`);
    texts.splice(
      statements.findIndex(({ node }) => !('directive' in node)),
      0,
      imports,
    );
    const { module, exports } = this.#framework.replacement;
    const changed = this.#replaced.filter(
      (each) => each.module !== module || !exports.includes(each.imported),
    );
    return {
      source: joinCode([this.#module.header, ...texts]),
      notes: [
        ...notesOnFramework(
          this.#framework,
          changed.map((each) => each.module),
          missing,
        ),
        ...this.#slicer.notesOn(slice),
        ...limitsOf(
          this.#module,
          statements.map(({ node }) => node),
        ),
      ],
      probe: probeOf(`${imports}\n${standIns}`, statements, missing),
    };
  }
}

/** A source whose top level can run although it lacks modules, or the `missing` names. */
function probeOf(
  preamble: string,
  statements: JavaScriptStatement[],
  missing: string[],
): Omit<Probe, 'makesSeveral'> {
  const isLacking = ({ bindings }: JavaScriptStatement): boolean =>
    bindings.some(({ module }) => !isBuiltIn(module));
  const dummies = [...missing, ...statements.filter(isLacking).flatMap(({ defines }) => defines)];
  const start = `const __dummy = ${DUMMY}${dummies.map((name) => `, ${name} = __dummy`).join('')};\n${preamble}`;
  const pieces: Pick<JavaScriptStatement, 'text' | 'firstLine' | 'line' | 'copiedFrom'>[] = [
    { text: start, firstLine: 1, line: 1 },
    ...statements.filter((statement) => !isLacking(statement)),
  ];
  return {
    source: pieces.map(({ text }) => text).join('\n'),
    lines: pieces.flatMap(({ text, firstLine, line, copiedFrom }) =>
      text.split('\n').map((_, index) => (copiedFrom ? line : firstLine + index)),
    ),
  };
}
