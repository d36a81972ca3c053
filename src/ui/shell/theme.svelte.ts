import { readPreference, writePreference } from '../../storage/preferences.ts';

export const THEMES = ['system', 'light', 'dark'] as const;
export type ThemeName = (typeof THEMES)[number];

export class Theme {
  #name = $state<ThemeName>('system');

  constructor() {
    this.#apply(THEMES.find((name) => name === readPreference('theme')) ?? 'system');
  }

  get name(): ThemeName {
    return this.#name;
  }

  choose(name: ThemeName): void {
    this.#apply(name);
    writePreference('theme', name);
  }

  #apply(name: ThemeName): void {
    this.#name = name;
    document.documentElement.dataset.theme = name;
  }
}
