import { freeName } from '../../../tool/name.ts';
import { joinCode, Slicer, type ImportedName } from '../slice.ts';
import type { JavaScriptFramework } from '../types.ts';
import { JavaScriptModule, type JavaScriptStatement } from './module.ts';

/** The function that makes a tool here, and the name by which added code calls it. */
export interface Factory {
  name: string;
  local: string;
}

export interface Supplied {
  imports: string;
  standIns: string;
  /** What the code uses of the framework, and has no replacement. */
  missing: string[];
}

/** Code often has a variable of its own named `tool`. */
export function factoryIn(module: JavaScriptModule, { replacement }: JavaScriptFramework): Factory {
  const [name] = replacement.exports;
  return {
    name,
    local: module.declares(name) ? freeName('makeTool', (other) => module.hasName(other)) : name,
  };
}

/** What takes the place of a file's imports of its framework. */
export class Replacements {
  readonly #framework: JavaScriptFramework;
  readonly #factory: Factory;
  readonly #replaced: ImportedName[];
  readonly #isOwn: (name: string) => boolean;
  readonly #standIns: Slicer<JavaScriptStatement>;

  /** `isOwn` tells the names that the file defines at its top level. */
  constructor(
    framework: JavaScriptFramework,
    factory: Factory,
    replaced: ImportedName[],
    isOwn: (name: string) => boolean,
  ) {
    this.#framework = framework;
    this.#factory = factory;
    this.#replaced = replaced;
    this.#isOwn = isOwn;
    this.#standIns = new Slicer(
      new JavaScriptModule(framework.standIns ?? '', 'javascript').statements(),
      new Set(),
    );
  }

  /** For `code`, which reads the `free` names and does not define them. */
  supply(code: string, free: string[]): Supplied {
    const { replacement, makers, adapters = [] } = this.#framework;
    const used = this.#replaced.filter(
      ({ local, imported }) => free.includes(local) && !makers.includes(imported),
    );
    const canSupply = (name: string): boolean =>
      !this.#isOwn(name) &&
      (name === 'z' || replacement.exports.includes(name) || this.#standIns.defines(name));
    const aliased = used.filter(({ local, imported }) => local !== imported && canSupply(imported));
    // The calls of adapters are edits, so the tree does not have them.
    const called = adapters.map(({ name }) => name).filter((name) => code.includes(`...${name}(`));
    const wanted = [...free, ...called, ...aliased.map(({ imported }) => imported)];

    const standIns = [
      ...this.#standIns.slice([], wanted).statements.map(({ text }) => text.replace(/^export /m, '')),
      ...aliased.map(({ local, imported }) => `const ${local} = ${imported};`),
    ];
    return {
      imports: this.#importsFor(wanted, code),
      standIns: joinCode(standIns).trim(),
      missing: used
        .filter((each) => !aliased.includes(each) && !canSupply(each.local))
        .map(({ local }) => local),
    };
  }

  #importsFor(wanted: string[], code: string): string {
    const { module, exports } = this.#framework.replacement;
    const { name: factory, local } = this.#factory;
    const names = exports.filter((name) => !this.#isOwn(name) && (name === local || wanted.includes(name)));
    if (local !== factory && code.includes(`${local}(`)) names.push(`${factory} as ${local}`);
    const imports = [
      names.length > 0 ? `import { ${names.join(', ')} } from '${module}';` : '',
      wanted.includes('z') && !names.includes('z') ? `import { z } from 'zod';` : '',
    ];
    return joinCode(imports).trim();
  }
}
