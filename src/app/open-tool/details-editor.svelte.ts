import { LIMIT_RANGES } from '../../tool/limits.ts';
import { nameProblem } from '../../tool/name.ts';
import { isStarterSource, starterSource } from '../../tool/starters.ts';
import type { CodeLanguage, Limits } from '../../tool/types.ts';
import type { Library } from '../library.svelte.ts';
import type { SavedDraft } from '../store/saved-draft.svelte.ts';

/** The name and the settings, each of which may be typed wrong and must be kept all the same. */
export class DetailsEditor {
  readonly #saved: SavedDraft;
  readonly #library: Library;
  /** What a name that is not valid falls back to, in place of the last valid part of it. */
  #nameBeforeEdit: string | undefined;

  constructor(saved: SavedDraft, library: Library) {
    this.#saved = saved;
    this.#library = library;
  }

  get name(): string {
    return this.#saved.draft.unfinished.name ?? this.#saved.tool.name;
  }

  set name(name: string) {
    const before = this.#nameBeforeEdit;
    const fallback = before !== undefined && !this.#problemWith(before) ? before : this.#saved.tool.name;
    if (this.#problemWith(name)) this.#saved.edit({ name: fallback }, { name });
    else this.#saved.edit({ name }, { name: undefined });
  }

  get nameProblem(): string | undefined {
    return this.#problemWith(this.name);
  }

  startRenaming(): void {
    this.#nameBeforeEdit = this.#saved.tool.name;
  }

  cancelRenaming(): void {
    this.name = this.#nameBeforeEdit ?? this.#saved.tool.name;
  }

  /** Takes up a typed name that has come free since. */
  settleName(): void {
    const typed = this.#saved.draft.unfinished.name;
    if (typed !== undefined && !this.#problemWith(typed)) this.name = typed;
  }

  /** Empty for the default. */
  limitText(limit: keyof Limits): string {
    return this.#saved.draft.unfinished[limit] ?? String(this.#saved.tool.limits?.[limit] ?? '');
  }

  limitProblem(limit: keyof Limits): string | undefined {
    if (this.#saved.draft.unfinished[limit] === undefined) return undefined;
    const [min, max] = Object.values(LIMIT_RANGES[limit]).map((bound) => bound.toLocaleString('en-US'));
    return `Type a whole number from ${min} to ${max}.`;
  }

  setLimit(limit: keyof Limits, text: string): void {
    const { min, max } = LIMIT_RANGES[limit];
    const value = /^\s*(\d+|\d{1,3}(,\d{3})+)\s*$/.test(text) ? Number(text.replaceAll(',', '')) : NaN;
    const isDefault = text.trim() === '';
    if (!isDefault && !(value >= min && value <= max)) return this.#saved.edit({}, { [limit]: text });

    const others = Object.entries(this.#saved.tool.limits ?? {}).filter(([key]) => key !== limit);
    const limits = isDefault ? others : [...others, [limit, value] as const];
    this.#saved.edit(
      { limits: limits.length > 0 ? Object.fromEntries(limits) : undefined },
      { [limit]: undefined },
    );
  }

  setEntry(text: string): void {
    this.#saved.edit({ entry: text.trim() || undefined });
  }

  setBatch(isOn: boolean): void {
    this.#saved.edit({ batch: isOn || undefined });
  }

  /** Code that the person wrote stays as it is. */
  setLanguage(language: CodeLanguage): void {
    const { source = '' } = this.#saved.tool;
    this.#saved.edit({
      language,
      source: source && isStarterSource(source) ? starterSource(language) : source,
    });
  }

  #problemWith(name: string): string | undefined {
    const holder = this.#library.idNamed(name);
    return holder !== undefined && holder !== this.#saved.id
      ? `Another tool is named ${name}.`
      : nameProblem(name);
  }
}
