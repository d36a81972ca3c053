import { SITE_NAME } from './site-name.ts';

export type StorageArea = 'localStorage' | 'sessionStorage';

/** The site's keys of one kind in Web Storage. Where that is blocked or full it keeps nothing, and never throws. */
export class WebStorage {
  readonly #area: StorageArea;
  readonly #prefix: string;

  constructor(area: StorageArea, kind?: string) {
    this.#area = area;
    this.#prefix = kind ? `${SITE_NAME}:${kind}:` : `${SITE_NAME}:`;
  }

  get(key: string): string | undefined {
    return this.#use((storage) => storage.getItem(this.#prefix + key) ?? undefined);
  }

  entries(): [string, string][] {
    return (this.#use((storage) => Object.entries<string>(storage)) ?? [])
      .filter(([name]) => name.startsWith(this.#prefix))
      .map(([name, text]) => [name.slice(this.#prefix.length), text]);
  }

  /** False if it could not be kept. Any older text then stays. */
  set(key: string, text: string): boolean {
    const isKept = this.#use((storage) => {
      storage.setItem(this.#prefix + key, text);
      return true;
    });
    return isKept ?? false;
  }

  /** Like `set`, but an older text does not come back if there is no room for this one. Empty text removes it. */
  replace(key: string, text: string): boolean {
    this.remove(key);
    return text === '' || this.set(key, text);
  }

  remove(key: string): void {
    this.#use((storage) => storage.removeItem(this.#prefix + key));
  }

  onChangeFromOtherTab(key: string, listener: () => void, signal: AbortSignal): void {
    // The key is null when the storage is cleared.
    const hear = (event: StorageEvent): void => {
      if (event.key === this.#prefix + key || event.key === null) listener();
    };
    addEventListener('storage', hear, { signal });
  }

  #use<Value>(action: (storage: Storage) => Value): Value | undefined {
    try {
      return action(window[this.#area]);
    } catch {
      return undefined;
    }
  }
}
