import { createSubscriber } from 'svelte/reactivity';
import { on } from 'svelte/events';
import { engineEvents, loadedName } from '../../agent/models/browser/engine.ts';
import { install, keptBytes, uninstall, type Progress } from '../../agent/models/browser/install.ts';
import { PRESETS } from '../../agent/models/browser/presets.ts';
import { sourceOfAddress, sourceOfFile } from '../../agent/models/browser/source.ts';
import { IN_BROWSER } from '../../agent/models/providers.ts';
import type { Models } from '../../app/models.svelte.ts';
import { Task } from '../../app/task.svelte.ts';
import type { SavedModel } from '../../storage/model-settings.ts';

const watchEngine = createSubscriber((update) => on(engineEvents, 'change', update));

export function isInMemory({ name }: SavedModel): boolean {
  watchEngine();
  return loadedName() === name;
}

export async function removeBrowserModel(models: Models, { id, name }: SavedModel): Promise<void> {
  await uninstall(name);
  models.remove(id);
}

type Installing = Progress & { name: string; isDownload: boolean };

/** The form that adds a model to the browser. */
class Installation extends Task<SavedModel, Installing> {
  isOpen = $state(false);
  /** A preset's address, or empty for `typedAddress`. */
  choice = $state(PRESETS[0].address);
  typedAddress = $state('');
  /** A cancelled attempt must have cleared up before the next writes the same file. */
  #last: Promise<unknown> = Promise.resolve();

  add(models: Models, given: File | string): Promise<void> {
    return this.restart((signal, report) => {
      const attempt = this.#last.then(() => this.#install(models, given, signal, report));
      this.#last = attempt.catch(() => undefined);
      return attempt;
    });
  }

  close(): void {
    this.clear();
    this.isOpen = false;
  }

  async #install(
    models: Models,
    given: File | string,
    signal: AbortSignal,
    report: (progress: Installing) => void,
  ): Promise<SavedModel> {
    const isDownload = typeof given === 'string';
    const source = isDownload ? sourceOfAddress(given) : sourceOfFile(given);
    const { name } = source;
    const namesake = models.all.find((model) => model.provider === 'browser' && model.name === name);
    if (namesake && (await keptBytes(name)))
      throw new Error(`${name} is here already. To replace it, remove it first.`);
    await install(source, signal, (progress) => report({ ...progress, name, isDownload }));
    return models.save({
      id: namesake?.id,
      provider: 'browser',
      name,
      baseUrl: IN_BROWSER,
      service: 'this browser',
    });
  }
}

/** There is one for the page, so that a download goes on while the person works on other screens. */
export const installation = new Installation();
