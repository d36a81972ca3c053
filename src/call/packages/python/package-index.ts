// PyPI, or any index with its "simple" API, in JSON or in HTML.
import { filter, rcompare, valid, validRange } from '@renovatebot/pep440';
import * as z from 'zod/mini';
import { fileNameOf, type Fetched, type Fetcher } from '../fetcher.ts';
import { PackageError } from '../package-error.ts';
import { PYTHON_VERSION, isCompatible } from './platform.ts';
import { allows, type Requirement } from './requirement.ts';
import type { Offer } from './wheel-fetcher.ts';

const ACCEPT = 'application/vnd.pypi.simple.v1+json, text/html;q=0.1';
const WHEEL_NAME = /^[^-]+-([^-]+)(?:-\d[^-]*)?-([^-]+-[^-]+-[^-]+)\.whl$/;

const pageShape = z.object({
  files: z.array(
    z.object({
      url: z.string(),
      hashes: z.object({ sha256: z.optional(z.string()) }),
      'requires-python': z.nullish(z.string()),
      yanked: z.optional(z.unknown()),
    }),
  ),
});

type IndexFile = z.infer<typeof pageShape>['files'][number];

/** A wheel that can run here. */
interface Release {
  version: string;
  url: string;
  sha256: string | undefined;
  isYanked: boolean;
}

export class PackageIndex {
  readonly #baseUrl: string;
  readonly #fetcher: Fetcher;
  readonly #fresh = new Map<string, Release[] | undefined>();

  constructor(baseUrl: string, fetcher: Fetcher) {
    this.#baseUrl = baseUrl;
    this.#fetcher = fetcher;
  }

  /** Newest first. A version may have several wheels, among which `hash` picks. */
  async offersFor(requirement: Requirement, hash?: string): Promise<Offer[]> {
    const releases = (await this.#releases(requirement)) ?? [];
    return offersAmong(
      releases.filter(({ sha256 }) => hash === undefined || sha256?.toLowerCase() === hash),
      requirement,
    );
  }

  async whyNone(requirement: Requirement): Promise<string> {
    const { host } = new URL(this.#baseUrl);
    const releases = await this.#releases(requirement);
    if (!releases) return `${host} has no project of that name.`;
    const [newest] = releases.map(({ version }) => version).sort(rcompare);
    if (newest === undefined)
      return `${host} has no wheel of it that runs in a browser, in pure Python or built for WebAssembly.`;
    if (releases.some(({ version, sha256 }) => !sha256 && allows(requirement, version)))
      return `${host} gives no SHA-256 hash to check it against.`;
    return `${host} has no such version that runs in a browser. The newest that does is ${newest}.`;
  }

  /** A listing from an earlier visit serves while it can, so that versions stay put and work offline. */
  async #releases(requirement: Requirement): Promise<Release[] | undefined> {
    const { name } = requirement;
    if (this.#fresh.has(name)) return this.#fresh.get(name);
    const releases = await this.#fetcher.listing(
      { url: `${this.#baseUrl}${name}/`, name, accept: ACCEPT },
      readReleases,
      (kept) => offersAmong(kept, requirement).length > 0,
    );
    if (offersAmong(releases ?? [], requirement).length === 0) this.#fresh.set(name, releases);
    return releases;
  }
}

/** As pip does, it takes a pre-release only if nothing else fits, and a withdrawn one only by its exact version. */
function offersAmong(releases: Release[], { name, specifier }: Requirement): Offer[] {
  const offers = new Map<string, Offer>();
  for (const { version, url, sha256, isYanked } of releases) {
    if (sha256 && (!isYanked || specifier === `==${version}`))
      offers.set(version, { name, version, url, sha256: sha256.toLowerCase(), target: 'site' });
  }
  const versions = filter([...offers.keys()], specifier).sort(rcompare);
  return versions.flatMap((version) => offers.get(version) ?? []);
}

async function readReleases(page: Fetched): Promise<Release[]> {
  const files = page.isJson ? await filesInJson(page) : filesInHtml(await page.bytes.text());
  return files.flatMap(({ url: link, hashes, yanked, 'requires-python': python }) => {
    const url = URL.canParse(link, page.url) ? new URL(link, page.url).href : page.url;
    const [, version = '', tag = ''] = WHEEL_NAME.exec(fileNameOf(url)) ?? [];
    const fitsPython = !python || !validRange(python) || allows({ specifier: python }, PYTHON_VERSION);
    if (!isCompatible(tag) || !valid(version) || !fitsPython) return [];
    return { version, url, sha256: hashes.sha256, isYanked: Boolean(yanked) };
  });
}

async function filesInJson({ bytes, url }: Fetched): Promise<IndexFile[]> {
  const { data } = pageShape.safeParse(await new Response(bytes).json().catch(() => undefined));
  if (!data) throw new PackageError(`${url} is not a page of a package index.`);
  return data.files;
}

function filesInHtml(text: string): IndexFile[] {
  return [...new DOMParser().parseFromString(text, 'text/html').querySelectorAll('a')].map((link) => {
    const [url = '', sha256] = (link.getAttribute('href') ?? '').split('#sha256=');
    const { requiresPython, yanked } = link.dataset;
    return { url, hashes: { sha256 }, 'requires-python': requiresPython, yanked: yanked !== undefined };
  });
}
