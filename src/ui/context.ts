import { createContext } from 'svelte';
import type { Commands } from '../workspace/commands.ts';
import type { Workspace } from '../workspace/workspace.svelte.ts';

export const [getApp, setApp] = createContext<{
  readonly workspace: Workspace;
  readonly commands: Commands;
}>();
