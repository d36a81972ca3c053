import { testConnection, type ConnectionResult } from '../../agent/connection-test.ts';
import { listModels } from '../../agent/models/listing.ts';
import { readAddress, type Model } from '../../agent/models/model.ts';
import { SERVICES, type Service, type ServiceName } from '../../agent/models/services.ts';
import type { Models } from '../../app/models.svelte.ts';
import { Task } from '../../app/task.svelte.ts';
import type { Result } from '../../schema/types.ts';
import type { SavedModel } from '../../storage/model-settings.ts';

export const SERVICE_NAMES = Object.keys(SERVICES) as ServiceName[];

interface Fields {
  serviceName: ServiceName;
  address: string;
  name: string;
}

export class ConnectionTest extends Task<ConnectionResult> {
  start(model: Model): Promise<void> {
    return this.restart((signal) => testConnection(model, signal));
  }
}

function serviceNameOf(saved: SavedModel | undefined): ServiceName {
  return saved ? (SERVICE_NAMES.find((name) => name === saved.service) ?? 'Other') : 'OpenAI';
}

/** The model's service gives keys out, and this tab has none for it. */
export function lacksKey(models: Models, saved: SavedModel): boolean {
  return 'keysAt' in SERVICES[serviceNameOf(saved)] && !models.keyFor(saved.baseUrl);
}

/** A model as it is being added or edited. Nothing is kept until it is saved. */
export class ModelForm {
  readonly id: string | undefined;
  readonly listing = new Task<string[]>();
  readonly test = new ConnectionTest();
  readonly #models: Models;
  #fields = $state.raw<Fields>({ serviceName: 'Other', address: '', name: '' });
  /** Until one is typed, the key is the one kept for the address, so it never follows an edit to another. */
  #typedKey = $state<string>();
  #remembers = $state<boolean>();
  /** An empty field is no error until its value is needed. */
  #needs = $state<'address' | 'all'>();

  constructor(models: Models, saved?: SavedModel) {
    this.#models = models;
    this.id = saved?.id;
    const serviceName = serviceNameOf(saved);
    const address = saved?.baseUrl ?? SERVICES[serviceName].address;
    this.#fields = { serviceName, address, name: saved?.name ?? '' };
  }

  readonly service: Service = $derived(SERVICES[this.serviceName]);
  readonly #address: Result<string, string> = $derived(readAddress(this.address));

  get serviceName(): ServiceName {
    return this.#fields.serviceName;
  }

  set serviceName(serviceName: ServiceName) {
    this.#fields = { serviceName, address: SERVICES[serviceName].address, name: '' };
    this.#typedKey = this.#remembers = this.#needs = undefined;
    this.cancel();
  }

  get address(): string {
    return this.#fields.address;
  }

  set address(address: string) {
    this.#fields = { ...this.#fields, address };
    this.cancel();
  }

  get name(): string {
    return this.#fields.name;
  }

  set name(name: string) {
    this.#fields = { ...this.#fields, name };
    this.test.clear();
  }

  get key(): string {
    return this.#typedKey ?? (this.#address.ok ? this.#models.keyFor(this.#address.value) : '') ?? '';
  }

  set key(key: string) {
    this.#typedKey = key;
    this.cancel();
  }

  get remembersKey(): boolean {
    return this.#remembers ?? (this.#address.ok && this.#models.isKeyRemembered(this.#address.value));
  }

  set remembersKey(remembers: boolean) {
    this.#remembers = remembers;
  }

  get addressProblem(): string | undefined {
    return this.#needs && !this.#address.ok ? this.#address.error : undefined;
  }

  get nameProblem(): string | undefined {
    return this.#needs === 'all' && !this.name.trim()
      ? 'Type a name, or list the models and pick one.'
      : undefined;
  }

  /** The listed models that the name, while it is not one of them, is part of. */
  get matches(): string[] {
    const names = this.listing.value ?? [];
    const part = this.name.trim().toLowerCase();
    return names.includes(this.name) ? names : names.filter((name) => name.toLowerCase().includes(part));
  }

  async list(): Promise<void> {
    const model = this.#model('address');
    if (model) await this.listing.restart((signal) => listModels(model, signal));
  }

  async testConnection(): Promise<void> {
    const model = this.#model('all');
    if (model) await this.test.start(model);
  }

  /** False if a field is wrong. */
  save(): boolean {
    const model = this.#model('all');
    if (!model) return false;
    const { key, ...fields } = model;
    const { remembersKey, serviceName } = this;
    const service = serviceName === 'Other' ? new URL(fields.baseUrl).host : serviceName;
    this.#models.save({ id: this.id, ...fields, service });
    this.#models.setKey(fields.baseUrl, key, remembersKey);
    return true;
  }

  /** Ends the requests under way, and forgets their answers. */
  cancel(): void {
    this.listing.clear();
    this.test.clear();
  }

  #model(needs: 'address' | 'all'): Required<Model> | undefined {
    this.#needs = needs;
    if (!this.#address.ok || this.nameProblem) return undefined;
    const { provider } = this.service;
    return { provider, name: this.name.trim(), baseUrl: this.#address.value, key: this.key.trim() };
  }
}
