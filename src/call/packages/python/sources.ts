import type { Lock } from '../../../tool/types.ts';
import { lockMismatch, partsOfKey } from '../gathering.ts';
import { PackageError, UnreachableError } from '../package-error.ts';
import type { Addresses } from '../registries.ts';
import { PackageIndex } from './package-index.ts';
import { PyodideList } from './pyodide-list.ts';
import { allows, normalName, type Requirement } from './requirement.ts';
import type { Finder } from './resolve.ts';
import type { WheelFetcher } from './wheel-fetcher.ts';
import type { Wheel } from './wheel.ts';

/** Well-known modules outside Pyodide's list whose own name on PyPI is another project's, or nobody's. */
const PROJECTS = new Map([
  ['ag_ui', 'ag-ui-protocol'],
  ['barcode', 'python-barcode'],
  ['dotenv', 'python-dotenv'],
  ['docx', 'python-docx'],
  ['fpdf', 'fpdf2'],
  ['frontmatter', 'python-frontmatter'],
  ['github', 'pygithub'],
  ['jose', 'python-jose'],
  ['jwt', 'pyjwt'],
  ['linkup', 'linkup-sdk'],
  ['markdown_it', 'markdown-it-py'],
  ['pptx', 'python-pptx'],
  ['slugify', 'python-slugify'],
  ['stdnum', 'python-stdnum'],
  ['tavily', 'tavily-python'],
]);

/** Looks among the wheels that the person added, then in Pyodide's list, then in the index. */
export class Sources implements Finder {
  readonly #added: Wheel[];
  readonly #list: PyodideList;
  readonly #index: PackageIndex;
  readonly #fetcher: WheelFetcher;
  /** By name. */
  readonly #locked: Map<string, { version: string; hash: string }>;

  constructor(added: Wheel[], { list, index }: Addresses, fetcher: WheelFetcher, lock?: Lock) {
    this.#added = added;
    this.#list = new PyodideList(list, fetcher);
    this.#index = new PackageIndex(index, fetcher);
    this.#fetcher = fetcher;
    const locked = Object.entries(lock?.packages ?? {}).map(([key, { hash }]) => ({
      ...partsOfKey(key),
      hash,
    }));
    this.#locked = new Map(locked.map((each) => [each.name, each]));
  }

  /** The person added it, or the tool's lock names it. */
  isVouchedFor(name: string): boolean {
    return this.#locked.has(name) || this.#added.some((wheel) => wheel.name === name);
  }

  /** The project that most likely has this top-level module. */
  async projectFor(module: string): Promise<string> {
    return (
      this.#added.find(({ modules }) => modules.includes(module))?.name ??
      (await this.#list.projectFor(module)) ??
      PROJECTS.get(module) ??
      normalName(module)
    );
  }

  async *wheelsFor(requirement: Requirement): AsyncIterable<Wheel> {
    yield* this.#added.filter(
      ({ name, version }) => name === requirement.name && allows(requirement, version),
    );
    try {
      const locked = this.#locked.get(requirement.name);
      if (locked && allows(requirement, locked.version)) yield await this.#lockedWheel(requirement, locked);
      const listed = await this.#list.wheelFor(requirement);
      if (listed) yield listed;
      for (const offer of await this.#index.offersFor(requirement)) yield await this.#fetcher.wheel(offer);
    } catch (error) {
      if (!(error instanceof UnreachableError)) throw error;
      const causes = new Set([this.#list.failure?.message, error.message].filter(Boolean));
      throw new UnreachableError(
        `The package ${requirement.name} could not be fetched. ${[...causes].join(' ')} Check the connection, or add its wheel on the Settings screen.`,
      );
    }
  }

  async #lockedWheel(
    requirement: Requirement,
    { version, hash }: { version: string; hash: string },
  ): Promise<Wheel> {
    const { name } = requirement;
    const exact = { ...requirement, specifier: `==${version}` };
    const listed = await this.#list.wheelFor(exact);
    if (listed?.sha256 === hash) return listed;
    const [offer] = await this.#index.offersFor(exact, hash);
    if (offer) return this.#fetcher.wheel(offer);
    const kept = await this.#fetcher.store?.get('downloaded', hash);
    if (kept?.name === name && kept.version === version) return kept;
    if (this.#list.failure) throw this.#list.failure;
    throw new PackageError(lockMismatch(name, version));
  }

  async whyNone(requirement: Requirement): Promise<string> {
    return [await this.#index.whyNone(requirement), this.#list.failure?.message].filter(Boolean).join(' ');
  }
}
