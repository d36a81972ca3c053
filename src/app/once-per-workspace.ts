import type { Workspace } from './workspace.svelte.ts';

/** For state that loads with its screen and then lasts as long as the page, so that its work goes on behind others. */
export function oncePerWorkspace<State>(
  make: (workspace: Workspace) => State,
): (workspace: Workspace) => State {
  const made = new WeakMap<Workspace, State>();
  return (workspace) => {
    const state = made.get(workspace) ?? make(workspace);
    made.set(workspace, state);
    return state;
  };
}
