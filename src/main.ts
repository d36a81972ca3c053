import { mount, unmount } from 'svelte';
import App from './ui/shell/App.svelte';
import Framed from './ui/shell/Framed.svelte';
import './ui/styles/base.css';
import { startBridge } from './app/bridge/start.ts';
import { scriptingApi } from './app/scripting.ts';
import { loadCalls } from './app/lazy.ts';
import { Workspace } from './app/workspace.svelte.ts';
import { currentBridge } from './call/network/bridge.ts';

function start(): void {
  const opening = Workspace.open();
  startBridge(opening);
  const app = mount(App, { target: document.body, props: { opening } });
  async function stop(): Promise<void> {
    await unmount(app);
    await (await opening).close();
  }
  Object.assign(window, {
    toolwright: scriptingApi(opening),
    // The browser tests take turns in one page, whose workers are then ready, and set up its state directly.
    [Symbol.for('toolwright.lifecycle')]: { opening, start, stop, currentBridge, loadCalls },
  });
}

// Inside another site's frame, that site could trick a person into clicking.
if (window.top !== window.self) mount(Framed, { target: document.body });
// The window of an OAuth sign-in has come back.
else if (/[?&]state=/.test(location.search) && /[?&](code|error)=/.test(location.search))
  void import('./app/servers/sign-in-callback.ts').then(({ handOverAnswer }) => handOverAnswer());
else start();
