// The size that a person gave a pane is the CSS variable `--<pane>-size`. The pane's own style holds its limits.
import { readPreference, writePreference } from '../../../storage/preferences.ts';

const PANES = ['sidebar', 'try', 'arguments', 'files'] as const;
export type Pane = (typeof PANES)[number];

const savedSizes = (): URLSearchParams => new URLSearchParams(readPreference('pane-sizes'));

/** With no size, the pane has its default. */
export function showSize(pane: Pane, pixels = 0): void {
  document.documentElement.style.setProperty(`--${pane}-size`, pixels > 0 ? `${pixels}px` : '');
}

export function saveSize(pane: Pane, pixels = 0): void {
  const sizes = savedSizes();
  sizes.set(pane, String(pixels));
  writePreference('pane-sizes', String(sizes));
  showSize(pane, pixels);
}

export function showSavedSizes(): void {
  const sizes = savedSizes();
  for (const pane of PANES) showSize(pane, Number(sizes.get(pane)));
}
