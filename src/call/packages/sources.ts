import type { Fetcher } from './fetcher.ts';
import { PackageError, UnreachableError } from './package-error.ts';
import { DEFAULT_INDEX, PackageIndex } from './package-index.ts';
import { DEFAULT_LIST, PyodideList } from './pyodide-list.ts';
import { allows, normalName, type Requirement } from './requirement.ts';
import type { Finder } from './resolve.ts';
import type { PackageStore } from './store.ts';
import type { Wheel } from './wheel.ts';

export interface Addresses {
  list: string;
  index: string;
}

export const DEFAULT_ADDRESSES: Addresses = { list: DEFAULT_LIST, index: DEFAULT_INDEX };

/** Well-known modules outside Pyodide's list whose own name on PyPI is another project's, or nobody's. */
const PROJECTS = new Map([
  ['barcode', 'python-barcode'],
  ['dotenv', 'python-dotenv'],
  ['docx', 'python-docx'],
  ['fpdf', 'fpdf2'],
  ['frontmatter', 'python-frontmatter'],
  ['github', 'pygithub'],
  ['jose', 'python-jose'],
  ['jwt', 'pyjwt'],
  ['markdown_it', 'markdown-it-py'],
  ['pptx', 'python-pptx'],
  ['slugify', 'python-slugify'],
  ['stdnum', 'python-stdnum'],
]);

export async function readAddresses(store: PackageStore | undefined): Promise<Addresses> {
  return {
    list: (await store?.get('settings', 'list')) ?? DEFAULT_LIST,
    index: (await store?.get('settings', 'index')) ?? DEFAULT_INDEX,
  };
}

/** Looks among the wheels that the person added, then in Pyodide's list, then in the index. */
export class Sources implements Finder {
  readonly #added: Wheel[];
  readonly #list: PyodideList;
  readonly #index: PackageIndex;
  readonly #fetcher: Fetcher;

  constructor(added: Wheel[], { list, index }: Addresses, fetcher: Fetcher) {
    this.#added = added;
    this.#list = new PyodideList(list, fetcher);
    this.#index = new PackageIndex(index, fetcher);
    this.#fetcher = fetcher;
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

  async whyNone(requirement: Requirement): Promise<string> {
    return [await this.#index.whyNone(requirement), this.#list.failure?.message].filter(Boolean).join(' ');
  }
}

/** Gives the URL with a final slash, or throws a `PackageError`. */
export function checkedUrl(text: string): string {
  const url = /^https?:\/\//i.test(text) && URL.canParse(text) ? new URL(text) : undefined;
  if (!url) throw new PackageError('Type a URL that starts with https:// or http://.');
  if (url.username || url.password || url.search || url.hash)
    throw new PackageError('Type the URL without a user name, a password, a ? or a #.');
  return url.origin + url.pathname.replace(/(\/pyodide-lock\.json|\/)?$/, '/');
}
