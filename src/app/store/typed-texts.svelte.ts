import { SvelteMap } from 'svelte/reactivity';
import { WebStorage } from '../../storage/web-storage.ts';

const storage = new WebStorage('sessionStorage', 'typed');

/** Text that is typed and not yet sent or saved. It may hold a secret, so it outlasts a reload but not the tab. */
export class TypedTexts {
  readonly #texts = new SvelteMap(storage.entries());

  get(key: string): string {
    return this.#texts.get(key) ?? '';
  }

  set(key: string, text: string): void {
    this.#texts.set(key, text);
    // First, so that an older text does not come back if there is no room for this one.
    storage.remove(key);
    if (text) storage.set(key, text);
  }
}
