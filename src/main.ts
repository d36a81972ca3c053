import { mount } from 'svelte';
import App from './ui/shell/App.svelte';
import Framed from './ui/shell/Framed.svelte';
import './ui/styles/base.css';
import { scriptingApi } from './app/scripting.ts';
import { Workspace } from './app/workspace.svelte.ts';

// Inside another site's frame, that site could trick a person into clicking.
if (window.top === window.self) {
  const opening = Workspace.open();
  Object.assign(window, { toolwright: scriptingApi(opening) });
  mount(App, { target: document.body, props: { opening } });
} else {
  mount(Framed, { target: document.body });
}
