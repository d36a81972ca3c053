// Tabs of the app without their components, on one database, with the timing of writes and news in the test's hands.
import 'fake-indexeddb/auto';
import { IDBFactory } from 'fake-indexeddb';
import { vi } from 'vitest';
import { Workspace } from '../../src/app/workspace.svelte.ts';
import { FIRST_PROJECT, storageNameOf } from '../../src/storage/names.ts';
import { draftOf } from '../../src/tool/draft.ts';
import { js } from './tools.ts';

const listen = window.addEventListener.bind(window);
const SILENT = { postMessage: () => undefined, close: () => undefined };
let tabs = [];
let opening;

class Tab {
  /** Writes fail as they do when storage is full. */
  isFull = false;
  news = [];
  listeners = [];
  channel = Object.assign(new EventTarget(), {
    postMessage: (data) => tabs.forEach((tab) => tab !== this && tab.news.push(data)),
  });
  #isHolding = false;
  #held;

  async open() {
    const workspace = (this.workspace = await Workspace.open());
    const transact = workspace.connection.transact.bind(workspace.connection);
    workspace.connection.transact = async (...request) => {
      if (this.#isHolding) await new Promise((release) => (this.#held = release));
      if (this.isFull) throw new DOMException('', 'QuotaExceededError');
      return transact(...request);
    };
    return this;
  }

  /** From now on each write waits for `step`. */
  hold() {
    this.#isHolding = true;
  }

  /** Waits until a write is held, or nothing is left to do. */
  async rest() {
    let isIdle = false;
    void this.workspace.queue.idle().then(() => (isIdle = true));
    while (!isIdle && !this.#held) await new Promise((turn) => setImmediate(turn));
  }

  /** Lets one held write go, if there is one. */
  async step() {
    await this.rest();
    this.#held?.();
    this.#held = undefined;
    await this.rest();
  }

  async release() {
    this.#isHolding = false;
    await this.step();
  }

  /** Takes the news of the other tabs' writes. */
  async hear() {
    for (const data of this.news.splice(0)) this.channel.dispatchEvent(new MessageEvent('message', { data }));
    await this.rest();
  }

  asksBeforeClosing() {
    const event = new Event('beforeunload', { cancelable: true });
    for (const [type, listener] of this.listeners) if (type === event.type) listener(event);
    return event.defaultPrevented;
  }

  /** A write that is held never happens. */
  close() {
    tabs = tabs.filter((tab) => tab !== this);
    for (const [type, listener] of this.listeners) window.removeEventListener(type, listener);
  }

  async add(name, source = 'return 1', kind = 'written') {
    const draft = draftOf(js(source, {}, { name, description: 'first' }));
    const [{ id }] = await this.workspace.store.add([{ draft, provenance: { kind }, onClash: 'replace' }]);
    return id;
  }

  async edited(id) {
    return (await this.workspace.workbench.load(id)).saved;
  }

  /** What the database holds, whatever is on screen. */
  async stored(id) {
    return (await this.workspace.store.getMany([id]))[0];
  }
}

export function openTab() {
  const tab = new Tab();
  tabs.push(tab);
  opening = tab;
  return tab.open();
}

/** Ends every write, and passes on all news, until nothing more happens. */
export async function settle() {
  do {
    for (const tab of tabs) await tab.release();
    for (const tab of tabs) await tab.hear();
  } while (tabs.some(({ news }) => news.length > 0));
}

export function newProfile(url = 'http://localhost/') {
  for (const tab of tabs) tab.close();
  vi.stubGlobal('indexedDB', new IDBFactory());
  vi.stubGlobal('BroadcastChannel', function (name) {
    // The tabs all have the first project open.
    return name === storageNameOf(FIRST_PROJECT) ? opening.channel : Object.assign(new EventTarget(), SILENT);
  });
  vi.stubGlobal('addEventListener', (type, listener) => {
    opening.listeners.push([type, listener]);
    listen(type, listener);
  });
  globalThis.jsdom.reconfigure({ url });
  localStorage.clear();
  sessionStorage.clear();
}

/** Every order of the steps in which each list keeps its own. */
export function interleavings(...lists) {
  if (lists.every((list) => list.length === 0)) return [[]];
  return lists.flatMap(([first, ...rest], index) =>
    first ? interleavings(...lists.with(index, rest)).map((order) => [first, ...order]) : [],
  );
}
