// The declarations in a tool's npm packages.
import { Unpacker } from '../../call/packages/npm/bundler/tarball.ts';
import type { TypesWanted } from '../packages.ts';
import type { Archive } from '../types.ts';

export type FindTypes = (wanted: TypesWanted) => Promise<Archive[]>;

type Texts = [path: string, text: string][];

const DECLARATIONS = /\.d\.[cm]?ts$/;
const MAX_KEPT = 600;
/** For types that could not be had, since a page cannot tell a missing package from a lost connection. */
const LOOK_AGAIN_MS = 300_000;

export class PackageTypes {
  /** It changes when the files do. */
  version = 0;
  readonly #unpacked = new Map<string, Texts>();
  #latest = { key: '', files: new Map<string, string>(), expiry: Infinity };

  /** By path. They hide the built-in packages, and the first package of a name hides the others. */
  async filesOf(packages: Archive[], imported: string[], findTypes: FindTypes): Promise<Map<string, string>> {
    const key = JSON.stringify([packages.map(({ name, hash }) => [name, hash]), imported]);
    if (key === this.#latest.key && Date.now() < this.#latest.expiry) return this.#latest.files;
    if (this.#unpacked.size > MAX_KEPT) this.#unpacked.clear();

    const byName = new Map<string, Texts>();
    const add = async (archives: Archive[]): Promise<void> => {
      for (const archive of archives)
        if (!byName.has(archive.name)) byName.set(archive.name, await this.#unpack(archive));
    };
    await add(packages);
    const untyped = [...byName].filter(
      ([name, texts]) => imported.includes(name) && !texts.some(([path]) => DECLARATIONS.test(path)),
    );
    const ofOthers = await Promise.all(
      untyped.map(([name, texts]) => findTypes({ name, version: versionIn(texts) })),
    );
    await add(ofOthers.flat());

    const files = [...byName].flatMap(([name, texts]) =>
      texts.map(([path, text]) => [`/project/node_modules/${name}/${path}`, text] as const),
    );
    const isWhole = ofOthers.every((found) => found.length > 0);
    this.#latest = { key, files: new Map(files), expiry: isWhole ? Infinity : Date.now() + LOOK_AGAIN_MS };
    this.version++;
    return this.#latest.files;
  }

  /** One that cannot be read has no types, and a run says what is wrong with it. */
  async #unpack({ name, hash, bytes }: Archive): Promise<Texts> {
    const known = this.#unpacked.get(hash);
    if (known) return known;
    const isWanted = (path: string): boolean => DECLARATIONS.test(path) || /(^|\/)package\.json$/.test(path);
    const files = await new Unpacker(isWanted).unpack(name, bytes).catch(() => []);
    const texts = Array.from(files, ([path, content]): Texts[number] => [
      path,
      new TextDecoder().decode(content),
    ]);
    this.#unpacked.set(hash, texts);
    return texts;
  }
}

function versionIn(texts: Texts): string {
  const [, manifest = ''] = texts.find(([path]) => path === 'package.json') ?? [];
  return /"version"\s*:\s*"([^"]+)"/.exec(manifest)?.[1] ?? '0';
}
