// Loading the app and starting its workers is half of a short test. So tests take turns in one tab, where the app is
// stopped, its storage emptied, and the app started again.
import { readdirSync } from 'node:fs';
import { isDeepStrictEqual } from 'node:util';
import { leaveApp } from './database.ts';
import { clearStorage, stopApp } from './lifecycle.ts';
import { lendSnapshot } from './python-snapshot.ts';
import { DIST, SNAPSHOT_PATH } from './site.ts';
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

export async function newProfile(browser, { borrowsSnapshot = true, ...options } = {}) {
  const context = await browser.newContext(options);
  if (borrowsSnapshot) await lendSnapshot(context);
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
  /** Between tests the app is loaded in it, but stopped. */
  #tab;
  #isTabInUse = false;
  #isTabSpoiled;

  static async open(browser, site) {
    const context = await newProfile(browser);
    const keeper = await context.newPage();
    await leaveApp(keeper, site);
    const runtimes = readdirSync(`${DIST}/assets`).filter((name) =>
      /^(pyodide|emscripten).*\.wasm$/.test(name),
    );
    await keeper.evaluate(keepRuntimes, [runtimes, SNAPSHOT_PATH]);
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

  async reusedTab() {
    if (!this.#tab) {
      this.#tab = await this.newTab();
      this.#isTabSpoiled = watchCalls(this.#tab, LASTING_IN_TAB);
    }
    this.#isTabInUse = true;
    return this.#tab;
  }

  /** Empties the storage, and closes the tabs that cannot be used again. False if only a new profile will do. */
  async reset({ hasPassed }) {
    if (!hasPassed || this.#profileChecks.some((wasCalled) => wasCalled())) return false;
    const tabs = this.context.pages().filter((page) => page !== this.#keeper);
    const origins = new Set(tabs.map((page) => URL.parse(page.url())?.origin ?? 'null'));
    if (this.#isTabInUse && !(await this.#resetTab())) this.#tab = undefined;
    this.#isTabInUse = false;
    await Promise.all(tabs.filter((page) => page !== this.#tab).map((page) => page.close()));
    await this.context.clearPermissions();

    // Clearing by DevTools would leave the reused tab with locks that no other tab sees.
    if (this.#tab) await clearStorage(this.#tab);
    else await this.#keeper.evaluate(() => localStorage.clear());
    if (this.#tab) origins.delete(this.#site.origin);
    else origins.add(this.#site.origin);
    for (const origin of origins)
      if (origin !== 'null')
        await this.#devtools.send('Storage.clearDataForOrigin', { origin, storageTypes: 'all' });
    return true;
  }

  /** False if it cannot be used again. */
  async #resetTab() {
    const tab = this.#tab;
    if (this.#isTabSpoiled() || !tab.url().startsWith(`${this.#site.url}#`)) return false;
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
async function keepRuntimes([names, snapshotPath]) {
  const compile = async (name) => WebAssembly.compile(await (await fetch(`assets/${name}`)).arrayBuffer());
  window.runtimes = await Promise.all(names.map(compile));
  window.snapshot = await (await fetch(snapshotPath)).blob();
}
