import { SvelteMap } from 'svelte/reactivity';
import { SITE_NAME } from '../../storage/site-name.ts';

const PREFIX = `${SITE_NAME}:typed:`;

/** Text that is typed and not yet sent or saved. It may hold a secret, so it outlasts a reload but not the tab. */
export class TypedTexts {
  readonly #texts = new SvelteMap<string, string>();

  constructor() {
    try {
      for (const [key, text] of Object.entries<string>(sessionStorage))
        if (key.startsWith(PREFIX)) this.#texts.set(key.slice(PREFIX.length), text);
    } catch {
      // Storage is blocked.
    }
  }

  get(key: string): string {
    return this.#texts.get(key) ?? '';
  }

  set(key: string, text: string): void {
    this.#texts.set(key, text);
    try {
      // First, so that an older text does not come back if there is no room for this one.
      sessionStorage.removeItem(PREFIX + key);
      if (text) sessionStorage.setItem(PREFIX + key, text);
    } catch {
      // It then lasts as long as the page.
    }
  }
}
