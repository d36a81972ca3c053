const DELAY_MS = 400;

/** With SLOW_DISK set, every write to IndexedDB starts late, so that whatever races a write always loses. */
export async function slowDiskIfAsked(context) {
  if (process.env.SLOW_DISK) await context.addInitScript(delayWrites, DELAY_MS);
}

/** Runs in the page. A write waits for an earlier read of its tables, and a read lasts while it has requests. */
function delayWrites(delayMs) {
  const { transaction } = IDBDatabase.prototype;
  IDBDatabase.prototype.transaction = function (tables, mode, options) {
    if (mode === 'readwrite') {
      const reading = transaction.call(this, tables);
      const store = reading.objectStore(reading.objectStoreNames[0]);
      const end = performance.now() + delayMs;
      const hold = () => performance.now() < end && (store.count(0).onsuccess = hold);
      hold();
    }
    return transaction.call(this, tables, mode, options);
  };
}
