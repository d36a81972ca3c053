import type { Workspace } from '../../app/workspace.svelte.ts';

/** Stores the app for offline use, and offers each new version. Nothing reloads unless the person says so. */
export class Updates {
  isReloading = $state(false);
  #apply = $state<() => Promise<void>>();
  readonly #workspace: Workspace;

  constructor(workspace: Workspace) {
    this.#workspace = workspace;
  }

  get isOffered(): boolean {
    return this.#apply !== undefined;
  }

  async watch(): Promise<void> {
    try {
      const { keepOffline } = await import('../../storage/offline/registration.ts');
      await keepOffline({
        onStored: () => this.#workspace.notices.tell('Toolwright now works offline.'),
        onUpdate: (apply) => (this.#apply = apply),
      });
    } catch {
      // Without a service worker, as on plain HTTP or in some private windows, the app works while online.
    }
  }

  /** The next visit offers it again. */
  postpone(): void {
    this.#apply = undefined;
  }

  /** If something could not be saved anywhere, the browser still asks before it leaves the page. */
  async reload(): Promise<void> {
    this.isReloading = true;
    await this.#apply?.();
    await this.#workspace.queue.idle();
    this.isReloading = false;
    location.reload();
  }
}
