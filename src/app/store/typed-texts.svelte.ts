import { SvelteMap } from 'svelte/reactivity';
import { WebStorage } from '../../storage/web-storage.ts';

const storage = new WebStorage('sessionStorage', 'typed');

/** Text that is typed and not yet sent or saved. It may hold a secret, so it outlasts a reload but not the tab. */
export class TypedTexts {
  readonly #texts = new SvelteMap(storage.entries());
  readonly #unstored = new Set<string>();

  /** The storage is blocked or full, so a reload would lose a text. */
  get isAtRisk(): boolean {
    return this.#unstored.size > 0;
  }

  get(key: string): string {
    return this.#texts.get(key) ?? '';
  }

  set(key: string, text: string): void {
    this.#texts.set(key, text);
    if (storage.replace(key, text)) this.#unstored.delete(key);
    else this.#unstored.add(key);
  }

  /** For when what the texts belong to is deleted. */
  forget(keyPrefix: string): void {
    for (const key of this.#texts.keys()) if (key.startsWith(keyPrefix)) this.set(key, '');
  }
}
