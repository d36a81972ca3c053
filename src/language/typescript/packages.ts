// The declarations in a tool's npm packages.
import { Unpacker } from '../../call/packages/npm/bundler/tarball.ts';
import type { TypesWanted } from '../packages.ts';
import type { Archive } from '../types.ts';

export type FindTypes = (wanted: TypesWanted) => Promise<Archive[]>;

type Texts = [path: string, text: string][];

const DECLARATIONS = /\.d\.[cm]?ts$/;
const MAX_KEPT = 600;

export class PackageTypes {
  readonly #unpacked = new Map<string, Texts>();
  readonly #fromOthers = new Map<string, Archive[]>();
  #latest = { key: '', files: new Map<string, string>() };

  /** By path. They hide the built-in packages, and the first package of a name hides the others. */
  async filesOf(packages: Archive[], imported: string[], findTypes: FindTypes): Promise<Map<string, string>> {
    const key = JSON.stringify([packages.map(({ name, hash }) => [name, hash]), imported]);
    if (key === this.#latest.key) return this.#latest.files;
    if (this.#unpacked.size > MAX_KEPT) this.#unpacked.clear();

    const byName = new Map<string, Texts>();
    const waiting = [...packages];
    for (const archive of waiting) {
      if (byName.has(archive.name)) continue;
      const texts = await this.#unpack(archive);
      byName.set(archive.name, texts);
      const hasTypes = texts.some(([path]) => DECLARATIONS.test(path));
      if (!hasTypes && imported.includes(archive.name))
        waiting.push(...(await this.#typesFor(archive, texts, findTypes)));
    }
    const files = [...byName].flatMap(([name, texts]) =>
      texts.map(([path, text]) => [`/project/node_modules/${name}/${path}`, text] as const),
    );
    this.#latest = { key, files: new Map(files) };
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

  async #typesFor({ name, hash }: Archive, texts: Texts, findTypes: FindTypes): Promise<Archive[]> {
    const [, manifest = ''] = texts.find(([path]) => path === 'package.json') ?? [];
    const [, version] = /"version"\s*:\s*"([^"]+)"/.exec(manifest) ?? [];
    const found = this.#fromOthers.get(hash) ?? (version ? await findTypes({ name, version }) : []);
    this.#fromOthers.set(hash, found);
    return found;
  }
}
