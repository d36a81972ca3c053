import { onDestroy, tick } from 'svelte';
import { followEditedFiles } from '../../app/files/follow-files.ts';
import type { Workspace } from '../../app/workspace.svelte.ts';
import { whenSettled } from './when-settled.svelte.ts';

/** Has tools follow a file's text when typing rests, and when its editor closes. Call it while a component starts. */
export function followEditsOfFiles(workspace: Workspace, text: () => unknown): void {
  const follow = (): Promise<void> => followEditedFiles(workspace);
  whenSettled(text, follow);
  // During a teardown Svelte gives the state from before the last edit.
  onDestroy(() => void tick().then(() => workspace.attempt('read the code', follow)));
}
