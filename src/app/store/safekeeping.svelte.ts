import { readPreference, writePreference } from '../../storage/preferences.ts';

const HOUR_MS = 3_600_000;
const REMINDER_DELAYS_MS = { firstEdit: HOUR_MS, dismissal: 7 * 24 * HOUR_MS, backup: 30 * 24 * HOUR_MS };

/** Browsers delete a site's data by themselves: Safari does after seven days without a visit. */
export class Safekeeping {
  needsBackup = $state(isReminderDue());
  #hasAsked = false;

  noteEdit(): void {
    if (readPreference('backup-reminder') === undefined) this.remindAfter('firstEdit');
    this.needsBackup = isReminderDue();
    // The browser may ask the person, or decide by itself. A host without HTTPS has no storage manager.
    if (!this.#hasAsked && 'storage' in navigator) void navigator.storage.persist();
    this.#hasAsked = true;
  }

  remindAfter(event: keyof typeof REMINDER_DELAYS_MS): void {
    writePreference('backup-reminder', String(Date.now() + REMINDER_DELAYS_MS[event]));
    this.needsBackup = false;
  }
}

function isReminderDue(): boolean {
  return Number(readPreference('backup-reminder')) <= Date.now();
}
