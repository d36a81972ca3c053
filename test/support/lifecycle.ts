// Stops and starts the app in a page that stays. By its frame, since `page.evaluate` makes the tab unfit for reuse.

/** `isAtRest` is false if a conversation or an evaluation is still under way. */
export function stopApp(page) {
  return page.mainFrame().evaluate(async () => {
    window.storageFaults = {};
    const { opening, stop } = window[Symbol.for('toolwright.lifecycle')];
    await (await opening).queue.idle();
    await stop();
    // It would lie over the next test's page.
    const leftBehind = document.querySelector('body > :not(noscript, iframe)');
    if (leftBehind) throw new Error(`The stopped app left this in the page: ${leftBehind.outerHTML}`);
    return { isAtRest: (await navigator.locks.query()).held.length === 0 };
  });
}

export function startApp(page, url) {
  return page.mainFrame().evaluate((address) => {
    if (address !== location.href) history.pushState(null, '', address);
    window[Symbol.for('toolwright.lifecycle')].start();
  }, url);
}

export function clearStorage(page) {
  return page.mainFrame().evaluate(async () => {
    for (const { name } of await indexedDB.databases())
      if (name.startsWith('toolwright:'))
        await new Promise((onsuccess, onerror) =>
          Object.assign(indexedDB.deleteDatabase(name), { onsuccess, onerror }),
        );
    const files = await navigator.storage.getDirectory();
    for (const name of await Array.fromAsync(files.keys()))
      await files.removeEntry(name, { recursive: true });
    localStorage.clear();
    sessionStorage.clear();
  });
}
