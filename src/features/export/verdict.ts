import { countOf } from '../../app/notices.svelte.ts';
import type { ExportNote } from '../../formats/writable.ts';

/** Whether a provider will take the tools, in a few words. */
export interface Compatibility {
  /** The worst kind of note. Changes that keep the meaning do not count. */
  kind: 'accepted' | 'loss' | 'refusal';
  text: string;
}

export function compatibilityOf(notes: ExportNote[], toolCount: number): Compatibility {
  const kind = (['refusal', 'loss'] as const).find((worst) => notes.some((note) => note.kind === worst));
  if (!kind) return { kind: 'accepted', text: 'Accepted' };

  const affected = new Set(notes.filter((note) => note.kind === kind).map(({ tool }) => tool));
  const which = toolCount > 1 && !affected.has(undefined) ? countOf(affected.size, 'tool') : undefined;
  if (kind === 'refusal') return { kind, text: which ? `Refuses ${which}` : 'Refused' };
  return { kind, text: which ? `Losses in ${which}` : 'Accepted with losses' };
}
