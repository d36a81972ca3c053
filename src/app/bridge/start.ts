// All of the bridge that the first paint has. A page that has no reason to look for the command makes no request.
import { provideBridge } from '../../call/network/bridge.ts';
import { readPreference } from '../../storage/preferences.ts';
import type { Workspace } from '../workspace.svelte.ts';

export function startBridge(opening: Promise<Workspace>): void {
  if (!document.querySelector('meta[name=toolwright-command]') && !readPreference('bridge')) return;
  const starting = Promise.all([import('./bridge.svelte.ts'), opening]).then(
    ([{ bridgeOf }, workspace]) => bridgeOf(workspace),
    () => undefined,
  );
  // A script may run a tool before the workspace is open.
  provideBridge(async () => (await starting)?.current());
}
