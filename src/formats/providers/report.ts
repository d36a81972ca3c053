import type { ExportNote } from '../writable.ts';

/** Hears what happens to one tool as it is written. */
export type Report = (kind: ExportNote['kind'], text: string) => void;
