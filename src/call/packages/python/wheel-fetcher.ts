import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex } from '@noble/hashes/utils.js';
import { Fetcher, fileNameOf, passOver } from '../fetcher.ts';
import { PackageError, UnreachableError } from '../package-error.ts';
import { readWheel, type Wheel } from './wheel.ts';

/** A file that a source says it has. */
export interface Offer {
  name: string;
  version: string;
  url: string;
  sha256: string;
  target: Wheel['target'];
}

/** Also keeps the wheels that it downloads. */
export class WheelFetcher extends Fetcher {
  readonly #wheels = new Map<string, Wheel>();

  async wheel(offer: Offer): Promise<Wheel> {
    const wheel =
      this.#wheels.get(offer.sha256) ??
      (await this.store?.get('downloaded', offer.sha256)) ??
      (await this.#download(offer));
    this.#wheels.set(offer.sha256, wheel);
    return wheel;
  }

  async #download({ url, ...offer }: Offer): Promise<Wheel> {
    const [fileName, { host }] = [fileNameOf(url), new URL(url)];
    const fetched = await this.fetch({ url, name: offer.name, hash: sha256 });
    if (!fetched) throw new UnreachableError(`${host} lists ${fileName}, but does not have it.`);
    const { bytes, digest } = fetched;
    if (bytesToHex(digest) !== offer.sha256)
      throw new PackageError(`${fileName} from ${host} does not match its hash, and was not used.`);
    const wheel = fileName.endsWith('.whl')
      ? { ...(await readWheel(bytes, offer.sha256, fileName)), ...offer }
      : { ...offer, bytes, fileName, requires: [], modules: [] };
    await this.store?.put('downloaded', wheel, offer.sha256).catch(passOver);
    return wheel;
  }
}
