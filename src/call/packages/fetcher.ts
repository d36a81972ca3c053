import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex } from '@noble/hashes/utils.js';
import { watchedBody } from '../../sandbox/download.ts';
import { PackageError, UnreachableError } from './package-error.ts';
import type { PackageStore } from './store.ts';
import { MAX_WHEEL_BYTES, readWheel, tooLarge, type Wheel } from './wheel.ts';

/** A file that a source says it has. */
export interface Offer {
  name: string;
  version: string;
  url: string;
  sha256: string;
  target: Wheel['target'];
}

export interface Fetched {
  bytes: Blob;
  hash: string;
  /** After any redirect. */
  url: string;
  isJson: boolean;
}

const LONGEST_SILENCE_MS = 30_000;
/** The HTTP cache would hold each wheel a second time, and serve a damaged one again. */
const REQUEST_OPTIONS: RequestInit = {
  cache: 'no-store',
  credentials: 'omit',
  referrerPolicy: 'no-referrer',
};

/** Fetches from the package sources, and keeps what it got for later visits. */
export class Fetcher {
  readonly #store: PackageStore | undefined;
  readonly #signal: AbortSignal;
  readonly #onProgress: (name: string, fraction?: number) => void;
  readonly #wheels = new Map<string, Wheel>();

  constructor(
    store: PackageStore | undefined,
    signal: AbortSignal,
    onProgress: (name: string, fraction?: number) => void,
  ) {
    this.#store = store;
    this.#signal = signal;
    this.#onProgress = onProgress;
  }

  /** What `read` made of this URL on an earlier visit, if that is `enough`, and otherwise now. */
  async listing<Listing>(
    { url, name, accept }: { url: string; name: string; accept: string },
    read: (fetched: Fetched) => Promise<Listing>,
    isEnough: (kept: Listing) => boolean = () => true,
  ): Promise<Listing | undefined> {
    const kept = (await this.#store?.get('listings', url)) as Listing | undefined;
    if (kept !== undefined && isEnough(kept)) return kept;
    const fetched = await this.#fetch(url, name, accept);
    const listing = fetched && (await read(fetched));
    if (listing) await this.#store?.put('listings', listing, url).catch(passOver);
    return listing;
  }

  async wheel(offer: Offer): Promise<Wheel> {
    const wheel =
      this.#wheels.get(offer.sha256) ??
      (await this.#store?.get('downloaded', offer.sha256)) ??
      (await this.#download(offer));
    this.#wheels.set(offer.sha256, wheel);
    return wheel;
  }

  async #download({ url, ...offer }: Offer): Promise<Wheel> {
    const fileName = fileNameOf(url);
    const fetched = await this.#fetch(url, offer.name, '*/*');
    if (!fetched) throw new UnreachableError(`${new URL(url).host} lists ${fileName}, but does not have it.`);
    const { bytes, hash } = fetched;
    if (hash !== offer.sha256)
      throw new PackageError(
        `${fileName} from ${new URL(url).host} does not match its hash, and was not used.`,
      );
    const wheel = fileName.endsWith('.whl')
      ? { ...(await readWheel(bytes, hash, fileName)), ...offer }
      : { ...offer, bytes, fileName, requires: [], modules: [] };
    await this.#store?.put('downloaded', wheel, hash).catch(passOver);
    return wheel;
  }

  /** Gives nothing for a URL that does not exist. */
  async #fetch(url: string, name: string, accept: string): Promise<Fetched | undefined> {
    const silence = new AbortController();
    const wait = (): ReturnType<typeof setTimeout> => setTimeout(() => silence.abort(), LONGEST_SILENCE_MS);
    let timer = wait();
    const hash = sha256.create();
    let received = 0;
    this.#onProgress(name);
    try {
      const signal = AbortSignal.any([this.#signal, silence.signal]);
      const response = await fetch(url, { signal, headers: { accept }, ...REQUEST_OPTIONS });
      if (response.status === 404) return undefined;
      if (!response.ok)
        throw new UnreachableError(`${new URL(url).host} answered with status ${response.status}.`);
      const length = Number(response.headers.get('content-length'));
      if (length > MAX_WHEEL_BYTES) throw tooLarge(fileNameOf(url));
      const bytes = await watchedBody(response, (piece) => {
        clearTimeout(timer);
        timer = wait();
        received += piece.length;
        if (received > MAX_WHEEL_BYTES) throw new RangeError('Too large');
        hash.update(piece);
        this.#onProgress(name, length > 0 ? Math.min(1, received / length) : undefined);
      }).blob();
      const isJson = /json/.test(response.headers.get('content-type') ?? '');
      return { bytes, hash: bytesToHex(hash.digest()), url: response.url, isJson };
    } catch (error) {
      this.#signal.throwIfAborted();
      if (error instanceof PackageError) throw error;
      if (received > MAX_WHEEL_BYTES) throw tooLarge(fileNameOf(url));
      throw new UnreachableError(`${new URL(url).host} could not be reached from this page.`);
    } finally {
      clearTimeout(timer);
      // Ends a body that was not read.
      silence.abort();
    }
  }
}

export function fileNameOf(url: string): string {
  return new URL(url).pathname.split('/').at(-1)?.replace(/%2B/gi, '+') ?? '';
}

/** With the storage full, a package is still used, and fetched again on the next visit. */
function passOver(): void {}
