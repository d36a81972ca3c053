// The npm registry, or any other with its API.
import { sha1 } from '@noble/hashes/legacy.js';
import { sha256, sha384, sha512 } from '@noble/hashes/sha2.js';
import { hexToBytes, type CHash } from '@noble/hashes/utils.js';
import satisfies from 'semver/functions/satisfies';
import maxSatisfying from 'semver/ranges/max-satisfying';
import validRange from 'semver/ranges/valid';
import * as z from 'zod/mini';
import { base64Of } from '../../../schema/base64.ts';
import { passOver, type Fetched, type Fetcher } from '../fetcher.ts';
import { entryOf, lockMismatch } from '../gathering.ts';
import { PackageError, UnreachableError } from '../package-error.ts';
import type { Tarball } from '../store.ts';
import type { Dependency } from './ranges.ts';

const ACCEPT = 'application/vnd.npm.install-v1+json, application/json;q=0.8';
/** The strongest first. Packages from before 2017 have only SHA-1. */
const HASHES = new Map<string, CHash>(Object.entries({ sha512, sha384, sha256, sha1 }));
const LOOSE = { loose: true };

// Old versions have all sorts of things in these fields, and must not spoil the listing.
const lenient = <Shape extends z.ZodMiniType>(shape: Shape): z.ZodMiniCatch<z.ZodMiniOptional<Shape>> =>
  z.catch(z.optional(shape), undefined);
const ranges = lenient(z.record(z.string(), z.string()));
const names = lenient(z.array(z.string()));

const manifestShape = z.object({
  dependencies: ranges,
  optionalDependencies: ranges,
  peerDependencies: ranges,
  peerDependenciesMeta: lenient(z.record(z.string(), z.object({ optional: z.optional(z.boolean()) }))),
  bundleDependencies: names,
  os: names,
  cpu: names,
  deprecated: lenient(z.string()),
  dist: z.object({
    tarball: z.string(),
    integrity: lenient(z.string()),
    shasum: lenient(z.string().check(z.regex(/^[\da-f]{40}$/i))),
    unpackedSize: lenient(z.number()),
  }),
});

const packumentShape = z.object({
  'dist-tags': ranges,
  versions: z.record(z.string(), lenient(manifestShape)),
});

type Packument = z.infer<typeof packumentShape>;

export interface Release extends z.infer<typeof manifestShape> {
  name: string;
  version: string;
  /** What its tarball must have, as in `sha512-…`. */
  hash: string;
}

export function isTag(range: string): boolean {
  return validRange(range, LOOSE) === null;
}

/** A tag says nothing of a version, so any version meets one. */
export function meets(version: string, range: string): boolean {
  return range === '*' || isTag(range) || satisfies(version, range, LOOSE);
}

export class Registry {
  readonly #baseUrl: string;
  readonly #host: string;
  readonly #fetcher: Fetcher;
  readonly #packuments = new Map<string, Promise<Packument | undefined>>();

  constructor(baseUrl: string, fetcher: Fetcher) {
    this.#baseUrl = baseUrl;
    this.#host = new URL(baseUrl).host;
    this.#fetcher = fetcher;
  }

  /** The version that `npm install` would take. Throws a `PackageError` that says why there is none. */
  async release({ name, range }: Omit<Dependency, 'alias'>): Promise<Release> {
    const packument = await this.#packument(name, range);
    if (!packument) throw new PackageError(`${this.#host} has no package named ${name}.`);
    const version = versionIn(packument, range);
    const manifest = entryOf(packument.versions, version);
    if (version === undefined || !manifest) {
      const latest = packument['dist-tags']?.latest;
      throw new PackageError(
        `${this.#host} has no version ${range} of ${name}.${latest ? ` The latest is ${latest}.` : ''}`,
      );
    }
    const hash = hashOf(manifest.dist);
    if (!hash) throw new PackageError(`${this.#host} gives no hash to check ${name} ${version} against.`);
    return { ...manifest, name, version, hash };
  }

  /** `hash` is the release's own, or the one in a lock. */
  async tarball({ name, version, dist, hash: listed }: Release, hash: string): Promise<Tarball> {
    const kept = await this.#fetcher.store?.get('tarballs', hash);
    // A lock could name one package and give the hash of another.
    if (kept?.name === name && kept.version === version) return kept;

    const [algorithm = ''] = hash.split('-');
    const url = new URL(dist.tarball, this.#baseUrl).href;
    const { host } = new URL(url);
    const fetched = await naming(name, this.#fetcher.fetch({ url, name, hash: HASHES.get(algorithm) }));
    if (!fetched) throw new UnreachableError(`${host} lists ${name} ${version}, but does not have it.`);
    if (!HASHES.has(algorithm) || `${algorithm}-${base64Of(fetched.digest)}` !== hash)
      throw new PackageError(
        hash === listed
          ? `${name} ${version} from ${host} does not match its hash, and was not used.`
          : lockMismatch(name, version),
      );
    const tarball = { name, version, bytes: fetched.bytes };
    await this.#fetcher.store?.put('tarballs', tarball, hash).catch(passOver);
    return tarball;
  }

  /** A listing from an earlier visit serves while it can, so that versions stay put and work offline. */
  #packument(name: string, range: string): Promise<Packument | undefined> {
    const isEnough = (kept?: Packument): boolean =>
      kept !== undefined && versionIn(kept, range) !== undefined;
    const wanted = { url: this.#baseUrl + name.replace('/', '%2f'), name, accept: ACCEPT };
    const load = (): Promise<Packument | undefined> =>
      naming(name, this.#fetcher.listing(wanted, readPackument, isEnough));
    const loading = this.#packuments.get(name)?.then((known) => (isEnough(known) ? known : load())) ?? load();
    this.#packuments.set(name, loading);
    return loading;
  }
}

/** The registry's "not found" has no CORS headers, so a page cannot tell it from a lost connection. */
async function naming<Value>(name: string, fetching: Promise<Value>): Promise<Value> {
  try {
    return await fetching;
  } catch (error) {
    if (!(error instanceof UnreachableError)) throw error;
    throw new UnreachableError(
      `The package ${name} could not be fetched. ${error.message} Check its spelling and the connection.`,
    );
  }
}

async function readPackument({ bytes, url }: Fetched): Promise<Packument> {
  const { data } = packumentShape.safeParse(await new Response(bytes).json().catch(() => undefined));
  if (!data) throw new PackageError(`${url} is not a package of an npm registry, or has no versions.`);
  return data;
}

/** As npm does, it takes `latest` if that fits, and a deprecated version only if no other does. */
function versionIn({ versions, 'dist-tags': tags }: Packument, range: string): string | undefined {
  if (isTag(range)) return entryOf(tags, range);
  const all = Object.keys(versions).filter((version) => versions[version]);
  const current = all.filter((version) => !versions[version]?.deprecated);
  const latest = current.find((version) => version === tags?.latest && meets(version, range));
  return latest ?? maxSatisfying(current, range, LOOSE) ?? maxSatisfying(all, range, LOOSE) ?? undefined;
}

function hashOf({ integrity = '', shasum }: Release['dist']): string | undefined {
  const listed = [...integrity.split(/\s+/), ...(shasum ? [`sha1-${base64Of(hexToBytes(shasum))}`] : [])];
  return [...HASHES.keys()].flatMap((name) => listed.filter((hash) => hash.startsWith(`${name}-`)))[0];
}
