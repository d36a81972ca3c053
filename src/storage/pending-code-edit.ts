// A tool's name and inputs follow its code once typing rests. A reload can come first, and must not cancel that.
import { WebStorage } from './web-storage.ts';

const earlierSources = new WebStorage('sessionStorage', 'source-before-edit');
const editedSources = new WebStorage('sessionStorage', 'source-after-edit');

export function keepCodeEdit(toolId: string, earlier: string, edited: string): void {
  if (earlierSources.set(toolId, earlier)) editedSources.set(toolId, edited);
}

/** The source from before the edit, given once, and only if nothing has replaced the edited source since. */
export function takeCodeEdit(toolId: string, source: string): string | undefined {
  const earlier = editedSources.get(toolId) === source ? earlierSources.get(toolId) : undefined;
  earlierSources.remove(toolId);
  editedSources.remove(toolId);
  return earlier;
}
