import { askerFor } from '../agent/asker.ts';
import type { Model } from '../agent/models/model.ts';
import type { AskModel } from '../call/instruction/question.ts';
import {
  onModelSettingsFromOtherTab,
  readModelSettings,
  writeModelSettings,
  type ModelSettings,
  type SavedModel,
} from '../storage/model-settings.ts';
import { newId } from '../storage/records.ts';
import type { StorageArea } from '../storage/web-storage.ts';
import type { Notices } from './notices.svelte.ts';
import type { TabSecrets } from './store/tab-secrets.svelte.ts';

export function labelOf({ name, service }: SavedModel): string {
  return `${name} (${service})`;
}

/** The person's models. Store a model's id, and `resolve` it when it is needed: only that gives its key. */
export class Models {
  readonly canRememberKeys: boolean;
  readonly #notices: Notices;
  #kept = $state.raw(readModelSettings('localStorage'));
  #ofTab = $state.raw(readModelSettings('sessionStorage'));

  constructor(tabSecrets: TabSecrets, notices: Notices, closed: AbortSignal) {
    this.#notices = notices;
    this.canRememberKeys = !tabSecrets.isShared;
    for (const [address, key] of this.canRememberKeys ? [] : Object.entries(this.#kept.keys)) {
      tabSecrets.noteMoved([`the API key for ${address}`]);
      this.setKey(address, this.keyFor(address) ?? key);
    }
    onModelSettingsFromOtherTab(() => (this.#kept = readModelSettings('localStorage')), closed);
  }

  get all(): SavedModel[] {
    return this.#kept.models;
  }

  /** Absent only if there is no model. */
  get default(): SavedModel | undefined {
    return this.find(this.#kept.defaultId) ?? this.all[0];
  }

  find(id: string | undefined): SavedModel | undefined {
    return this.all.find((model) => model.id === id);
  }

  /** The model that a picker with this id shows: the default, if there is no id or its model was removed. */
  chosen(id?: string): SavedModel | undefined {
    return this.find(id) ?? this.default;
  }

  /** The `chosen` model, ready to be asked. It holds the key, so it must not be stored or shown. */
  resolve(id?: string): Model | undefined {
    const saved = this.chosen(id);
    if (!saved) return undefined;
    const { provider, name, baseUrl } = saved;
    return { provider, name, baseUrl, key: this.keyFor(baseUrl) };
  }

  /** The id of the model that was picked for an AI tool, if one was. */
  idForTool(toolId: string | undefined): string | undefined {
    return toolId === undefined ? undefined : this.#kept.ofTools?.[toolId];
  }

  pickForTool(toolId: string, modelId: string): void {
    this.#keep({ ofTools: { ...this.#kept.ofTools, [toolId]: modelId } });
  }

  /** An `Environment`'s `askModel` for this tool: its own model, else the default. */
  askerForTool(toolId?: string): AskModel | undefined {
    return askerFor(this.resolve(this.idForTool(toolId)));
  }

  keyFor(address: string): string | undefined {
    return this.#ofTab.keys[address] ?? this.#kept.keys[address];
  }

  isKeyRemembered(address: string): boolean {
    return address in this.#kept.keys;
  }

  /** Adds a model or, given the id of one, replaces it. */
  save({ id = newId(), ...fields }: Omit<SavedModel, 'id'> & { id?: string }): SavedModel {
    const saved = { id, ...fields };
    const models = this.all.map((model) => (model.id === id ? saved : model));
    this.#setModels(this.find(id) ? models : [...models, saved]);
    return saved;
  }

  remove(id: string): void {
    this.#setModels(this.all.filter((model) => model.id !== id));
  }

  makeDefault(defaultId: string): void {
    this.#keep({ defaultId });
  }

  /** For all models at this URL. It ends with the tab unless it is remembered. An empty key forgets it. */
  setKey(address: string, key: string, asksToRemember = false): void {
    const isRemembered = asksToRemember && this.canRememberKeys;
    const withKey = ({ keys }: ModelSettings, isHere: boolean): ModelSettings['keys'] => ({
      ...Object.fromEntries(Object.entries(keys).filter(([other]) => other !== address)),
      ...(key && isHere && { [address]: key }),
    });
    this.#keep({ keys: withKey(this.#kept, isRemembered) });
    this.#ofTab = { models: [], keys: withKey(this.#ofTab, !isRemembered) };
    this.#write('sessionStorage', this.#ofTab);
  }

  /** A key goes with the last model at its address. */
  #setModels(models: SavedModel[]): void {
    const left = this.all.filter((old) => !models.some(({ baseUrl }) => baseUrl === old.baseUrl));
    this.#keep({ models });
    for (const { baseUrl } of left) this.setKey(baseUrl, '');
  }

  #keep(change: Partial<ModelSettings>): void {
    this.#kept = { ...this.#kept, ...change };
    this.#write('localStorage', this.#kept);
  }

  #write(area: StorageArea, settings: ModelSettings): void {
    if (!writeModelSettings(area, settings)) this.#notices.warnNotStored('your models');
  }
}
