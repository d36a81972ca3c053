// In a new profile the browser starts a process, and fetches and compiles the whole app. That is nearly half of a short
// test. So tests take turns in one profile, each in a new tab and with the storage emptied.
import { readdirSync } from 'node:fs';
import { leaveApp } from './database.ts';
import { lendSnapshot } from './python-snapshot.ts';
import { DIST, SNAPSHOT_PATH } from './site.ts';
import { slowDiskIfAsked } from './slow-disk.ts';

/** What these do to a profile would reach the next test. */
const LASTING_METHODS = [
  'addCookies',
  'addInitScript',
  'close',
  'exposeBinding',
  'exposeFunction',
  'newCDPSession',
  'route',
  'routeWebSocket',
  'setExtraHTTPHeaders',
  'setGeolocation',
  'setOffline',
];
const LASTING_CLOCK_METHODS = [
  'install',
  'setFixedTime',
  'setSystemTime',
  'fastForward',
  'pauseAt',
  'runFor',
];

export async function newProfile(browser, { borrowsSnapshot = true, ...options } = {}) {
  const context = await browser.newContext(options);
  if (borrowsSnapshot) await lendSnapshot(context);
  await slowDiskIfAsked(context);
  return context;
}

export class ReusedProfile {
  #isSpoiled = false;
  #origin;
  #devtools;
  /** A tab without the app. It keeps the process alive, and with that the compiled code. */
  #keeper;

  static async open(browser, site) {
    const context = await newProfile(browser);
    const keeper = await context.newPage();
    await leaveApp(keeper, site);
    const runtimes = readdirSync(`${DIST}/assets`).filter((name) =>
      /^(pyodide|emscripten).*\.wasm$/.test(name),
    );
    await keeper.evaluate(keepRuntimes, [runtimes, SNAPSHOT_PATH]);
    return new ReusedProfile(context, keeper, await context.newCDPSession(keeper), site.origin);
  }

  constructor(context, keeper, devtools, origin) {
    this.context = context;
    this.#keeper = keeper;
    this.#devtools = devtools;
    this.#origin = origin;
    this.#spoilOn(context, LASTING_METHODS);
    this.#spoilOn(context.clock, LASTING_CLOCK_METHODS);
  }

  /** A tab that the keeper opens shares its process. Any other has its own, as a second tab of the app should. */
  async openTab() {
    const opening = this.#keeper.waitForEvent('popup');
    await this.#keeper.evaluate(() => void window.open());
    return opening;
  }

  /** Closes the test's tabs and empties the storage. False if only a new profile will do. */
  async reset() {
    const tabs = this.context.pages().filter((page) => page !== this.#keeper);
    const isElsewhere = (page) =>
      page.url().startsWith('http') && new URL(page.url()).origin !== this.#origin;
    if (this.#isSpoiled || tabs.some(isElsewhere)) return false;
    await Promise.all(tabs.map((page) => page.close()));
    await this.context.clearPermissions();
    await this.#devtools.send('Storage.clearDataForOrigin', { origin: this.#origin, storageTypes: 'all' });
    // The process has its own copy of this one.
    await this.#keeper.evaluate(() => localStorage.clear());
    return true;
  }

  #spoilOn(target, methods) {
    for (const method of methods) {
      const original = target[method];
      target[method] = (...values) => {
        this.#isSpoiled = true;
        return original.apply(target, values);
      };
    }
  }
}

/** Runs in the page. While a WebAssembly module lives, its process compiles the same bytes no second time. */
async function keepRuntimes([names, snapshotPath]) {
  const compile = async (name) => WebAssembly.compile(await (await fetch(`assets/${name}`)).arrayBuffer());
  window.runtimes = await Promise.all(names.map(compile));
  window.snapshot = await (await fetch(snapshotPath)).blob();
}
