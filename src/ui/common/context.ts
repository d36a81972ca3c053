import { createContext } from 'svelte';
import type { Commands } from '../../app/commands.ts';
import type { Workspace } from '../../app/workspace.svelte.ts';

export const [getApp, setApp] = createContext<{
  readonly workspace: Workspace;
  readonly commands: Commands;
}>();
