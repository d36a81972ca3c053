// Outside the database, so that no backup can hold a key and restoring one leaves the models alone.
import type { Model } from '../agent/models/model.ts';
import { fits, listOf, object, partial, recordOf, text } from './shape.ts';
import { SITE_NAME } from './site-name.ts';

/** A model without its key. */
export interface SavedModel extends Omit<Model, 'key'> {
  id: string;
  /** As `readAddress` spells it. */
  baseUrl: string;
  /** Where it runs, in a word or two, such as "Ollama". */
  service: string;
}

export interface ModelSettings {
  models: SavedModel[];
  defaultId?: string;
  /** By the id of an AI tool, the model that runs it in place of the default. */
  ofTools?: Record<string, string>;
  /** By address. */
  keys: Record<string, string>;
}

type Area = 'localStorage' | 'sessionStorage';

const NAME = `${SITE_NAME}:models`;

const settingsShape = partial({
  models: listOf(object({ id: text, provider: text, name: text, baseUrl: text, service: text })),
  keys: recordOf(text),
});

/** `sessionStorage` holds only the keys that end with the tab. */
export function readModelSettings(area: Area): ModelSettings {
  const none = { models: [], keys: {} };
  try {
    const stored = JSON.parse(window[area].getItem(NAME) ?? '{}') as object;
    return fits(settingsShape)(stored) ? { ...none, ...stored } : none;
  } catch {
    return none;
  }
}

export function writeModelSettings(area: Area, settings: ModelSettings): void {
  try {
    window[area].setItem(NAME, JSON.stringify(settings));
  } catch {
    // They then last as long as the page.
  }
}

export function onModelSettingsFromOtherTab(listener: () => void): void {
  addEventListener('storage', ({ key }) => {
    if (key === NAME || key === null) listener();
  });
}
