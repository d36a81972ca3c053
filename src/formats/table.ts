import { toolObjects } from './tool-objects.ts';
import { toolwright } from './toolwright.ts';
import type { Format } from './types.ts';

/** Every format, by the name that `toolwright.write` takes. Readers are tried in this order. */
export const FORMATS = { toolwright, 'tool-objects': toolObjects } satisfies Record<string, Format>;
