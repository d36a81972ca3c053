// What a program gets for an import from outside its project, where its tool points into a file.
import { AROUND_TOOLS, TOOL_FRAMEWORKS } from '../../../schema/framework-modules.ts';
import { RuleError } from '../../job.ts';
import { isPackage } from '../modules.ts';
import { standInFor, type StandIn } from '../stand-ins/stand-ins.ts';
import { OF_FRAMEWORK, missing } from './missing.ts';
import type { Fields, Startup } from './startup.ts';

/** They are how a program serves, or waits for a person. */
const OF_NODE = /^(node:)?(readline|https?)(\/|$)/;

export class Externals {
  readonly #startup: Startup;
  readonly #exports = new Map<StandIn, Fields>();

  constructor(startup: Startup) {
    this.#startup = startup;
  }

  /** Nothing for a module that is no framework's. */
  standIn(specifier: string): Fields | undefined {
    const isAround = AROUND_TOOLS.javascript.test(specifier) && !isPackage(specifier);
    if (!isAround && !TOOL_FRAMEWORKS.javascript.test(specifier)) return undefined;
    const standIn = standInFor(specifier);
    if (standIn && !this.#exports.has(standIn)) this.#exports.set(standIn, standIn(this.#startup));
    const exports = (standIn && this.#exports.get(standIn)) ?? {};
    return missing(this.#startup, specifier, OF_FRAMEWORK, { exports });
  }

  /** A file holds more than one tool, so a module that cannot be had fails only the code that uses it. */
  inPlaceOf(specifier: string, thrown: unknown): Fields {
    if (!(thrown instanceof RuleError) || thrown.kind !== 'unavailable') throw thrown;
    const reason = thrown.message.replace(/^The module ".*?" is not available\. /, '');
    const kind = OF_NODE.test(specifier) ? 'framework' : 'package';
    return missing(this.#startup, specifier, { kind, reason }, { exports: {} });
  }
}
