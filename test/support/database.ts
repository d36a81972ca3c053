/** Goes to a page of the site's origin on which the app does not run. */
export const leaveApp = (page, site) => page.goto(`${site.url}tool.schema.json`);

/** Runs in the page. Makes the database that `dump` describes, or with none describes the one that is there. */
async function copyDatabase(dump) {
  const answer = (request) =>
    new Promise((resolve, reject) =>
      Object.assign(request, {
        onsuccess: () => resolve(request.result),
        onerror: () => reject(request.error),
      }),
    );
  const name = `toolwright:${new URL('.', location.href).pathname}`;
  if (dump) await answer(indexedDB.deleteDatabase(name));
  const opening = indexedDB.open(name, dump?.version);
  opening.onupgradeneeded = () => {
    for (const [table, { keyPath, autoIncrement, indexes, records }] of Object.entries(dump.tables)) {
      const store = opening.result.createObjectStore(table, { keyPath, autoIncrement });
      for (const index of indexes) store.createIndex(index.name, index.keyPath, index);
      for (const { key, value } of records) store.put(value, keyPath ? undefined : key);
    }
  };
  const database = await answer(opening);
  const tables = {};
  for (const table of database.objectStoreNames) {
    const store = database.transaction(table).objectStore(table);
    const indexes = [...store.indexNames]
      .map((index) => store.index(index))
      .map((index) => ({ name: index.name, keyPath: index.keyPath, unique: index.unique }));
    const [keys, values] = await Promise.all([answer(store.getAllKeys()), answer(store.getAll())]);
    const records = keys.map((key, index) => ({ key, value: values[index] }));
    tables[table] = { keyPath: store.keyPath, autoIncrement: store.autoIncrement, indexes, records };
  }
  database.close();
  return JSON.stringify({ version: database.version, tables });
}

export const dumpDatabase = async (page) => JSON.parse(await page.mainFrame().evaluate(copyDatabase));

/** Replaces the app's database, using none of the app's code. The app must not be running. */
export async function loadDatabase(page, dump) {
  await page.mainFrame().evaluate(copyDatabase, dump);
}

export const recordsOf = (dump, table) => dump.tables[table].records.map(({ value }) => value);

/** Makes the tab's writes fail as they do when storage is full. Gives the function that makes room. */
export async function fillStorage(page) {
  await page.mainFrame().evaluate(() => {
    window.storageFaults = { isFull: true };
    const { put } = IDBObjectStore.prototype;
    IDBObjectStore.prototype.put = function (...values) {
      if (window.storageFaults.isFull) throw new DOMException('', 'QuotaExceededError');
      return put.apply(this, values);
    };
  });
  return () => endFaults(page);
}

/** Keeps every write waiting, as a slow disk would. Gives the function that lets them go on. */
export async function holdWrites(page) {
  await page.mainFrame().evaluate(async () => {
    const opening = indexedDB.open(`toolwright:${new URL('.', location.href).pathname}`);
    await new Promise((opened) => (opening.onsuccess = opened));
    const database = opening.result;
    const store = database.transaction(database.objectStoreNames).objectStore('facts');
    const hold = () =>
      (store.count().onsuccess = () => (window.storageFaults.isHeld ? hold() : database.close()));
    window.storageFaults = { isHeld: true };
    hold();
  });
  return () => endFaults(page);
}

const endFaults = (page) => page.mainFrame().evaluate(() => (window.storageFaults = {}));
