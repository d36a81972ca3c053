import { toolwright } from './toolwright.ts';
import type { Format } from './types.ts';

/** Every format, by the name that `toolwright.write` takes. Readers are tried in this order. */
export const FORMATS = { toolwright } satisfies Record<string, Format>;

export type FormatName = keyof typeof FORMATS;
