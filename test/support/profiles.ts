// Loading the app and starting its workers is half of a short test. So tests take turns in a tab, where the app is
// stopped, its storage emptied, and the app started again.
import { readdirSync } from 'node:fs';
import { isDeepStrictEqual } from 'node:util';
import { leaveApp } from './database.ts';
import { clearStorage, stopApp } from './lifecycle.ts';
import { DIST } from './site.ts';
import { slowDiskIfAsked } from './slow-disk.ts';

/** What these do would reach the next test, which therefore gets a new profile or a new tab. */
const LASTING_IN_PROFILE = [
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
const LASTING_IN_CLOCK = ['install', 'setFixedTime', 'setSystemTime', 'fastForward', 'pauseAt', 'runFor'];
const LASTING_IN_TAB = ['addInitScript', 'close', 'evaluate', 'exposeFunction', 'route'];

export async function newProfile(browser, options = {}) {
  const context = await browser.newContext(options);
  await slowDiskIfAsked(context);
  return context;
}

/** Gives the function that tells whether any of the methods has been called. */
function watchCalls(target, methods) {
  let wasCalled = false;
  for (const method of methods) {
    const original = target[method];
    target[method] = (...values) => {
      wasCalled = true;
      return original.apply(target, values);
    };
  }
  return () => wasCalled;
}

export class ReusedProfile {
  #site;
  #devtools;
  /** A tab without the app. It keeps the process alive, and with that the compiled code. */
  #keeper;
  #profileChecks;
  /** Tabs in which the app is loaded, but stopped. The last is the one most used. */
  #resting = [];
  #inUse = [];
  /** By tab, the function that tells whether a test has changed it for good. */
  #isSpoiled = new WeakMap();

  static async open(browser, site) {
    const context = await newProfile(browser);
    const keeper = await context.newPage();
    await leaveApp(keeper, site);
    const runtimes = readdirSync(`${DIST}/assets`).filter((name) =>
      /^(pyodide|emscripten).*\.wasm$/.test(name),
    );
    await keeper.evaluate(keepRuntimes, runtimes);
    return new ReusedProfile(context, keeper, await context.newCDPSession(keeper), site);
  }

  constructor(context, keeper, devtools, site) {
    this.context = context;
    this.#keeper = keeper;
    this.#devtools = devtools;
    this.#site = site;
    this.#profileChecks = [
      watchCalls(context, LASTING_IN_PROFILE),
      watchCalls(context.clock, LASTING_IN_CLOCK),
    ];
  }

  /** A tab that the keeper opens shares its process. */
  async newTab() {
    const opening = this.#keeper.waitForEvent('popup');
    await this.#keeper.evaluate(() => void window.open());
    return opening;
  }

  /** One that an earlier test has left, or else a blank one. */
  async reusedTab() {
    const tab = this.#resting.pop() ?? (await this.newTab());
    if (!this.#isSpoiled.has(tab)) this.#isSpoiled.set(tab, watchCalls(tab, LASTING_IN_TAB));
    this.#inUse.unshift(tab);
    return tab;
  }

  /** Empties the storage, and closes the tabs that cannot be used again. False if only a new profile will do. */
  async reset({ hasPassed }) {
    if (!hasPassed || this.#profileChecks.some((wasCalled) => wasCalled())) return false;
    const stopped = [];
    for (const tab of this.#inUse.splice(0)) if (await this.#stop(tab)) stopped.push(tab);
    this.#resting.push(...stopped);

    const others = this.context.pages().filter((tab) => tab !== this.#keeper && !this.#resting.includes(tab));
    const origins = new Set(others.map((tab) => URL.parse(tab.url())?.origin ?? 'null'));
    await Promise.all([...others.map((tab) => tab.close()), this.context.clearPermissions()]);
    // Clearing the site's origin by DevTools would leave a reused tab with locks that no other tab sees.
    for (const tab of stopped.length > 0 ? stopped : [this.#keeper]) await clearStorage(tab);
    for (const origin of origins)
      if (origin !== 'null' && origin !== this.#site.origin)
        await this.#devtools.send('Storage.clearDataForOrigin', { origin, storageTypes: 'all' });
    return true;
  }

  /** False if the tab cannot be used again. */
  async #stop(tab) {
    if (this.#isSpoiled.get(tab)() || !tab.url().startsWith(`${this.#site.url}#`)) return false;
    for (const event of ['dialog', 'pageerror', 'request', 'requestfailed']) tab.removeAllListeners(event);
    const { isAtRest } = await stopApp(tab);
    const viewport = this.#keeper.viewportSize();
    await Promise.all([
      tab.mouse.move(0, 0),
      tab.emulateMedia({ colorScheme: 'light', reducedMotion: 'reduce' }),
      !isDeepStrictEqual(tab.viewportSize(), viewport) && tab.setViewportSize(viewport),
    ]);
    return isAtRest;
  }
}

/** Runs in the page. While a WebAssembly module lives, its process compiles the same bytes no second time. */
async function keepRuntimes(names) {
  const compile = async (name) => WebAssembly.compile(await (await fetch(`assets/${name}`)).arrayBuffer());
  window.runtimes = await Promise.all(names.map(compile));
}
