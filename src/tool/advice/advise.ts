import type { Tool } from '../types.ts';
import { adviseOnCode } from './code.ts';
import { adviseOnDescription } from './description.ts';
import { adviseOnHiddenCharacters } from './hidden.ts';
import { adviseOnInputWording } from './input-wording.ts';
import { adviseOnLookAlikes } from './look-alikes.ts';
import { adviseOnName } from './name.ts';
import { adviseOnSchema } from './schema.ts';
import type { Advice, Facts } from './types.ts';

export type { Advice } from './types.ts';

/** What would help a model to choose and call the tool. A rule that is in doubt says nothing. */
export function adviseOn(tool: Tool, facts: Facts): Advice[] {
  return [
    ...adviseOnHiddenCharacters(tool),
    ...adviseOnName(tool, facts.others),
    ...adviseOnDescription(tool),
    ...adviseOnLookAlikes(tool, facts.others),
    ...adviseOnSchema(tool.inputSchema),
    ...adviseOnInputWording(tool),
    ...adviseOnCode(tool, facts),
  ];
}
