// Conveniences of one browser. Losing them loses no work.
import { ALL_PROJECTS, WebStorage } from './web-storage.ts';

type Preference =
  | 'theme'
  | 'wrap-lines'
  | 'pane-sizes'
  | 'last-tool'
  | 'unsent-chat'
  | 'moved-secrets'
  | 'backup-reminder';

function storageOf(name: Preference): WebStorage {
  const isShared = ['theme', 'wrap-lines', 'pane-sizes', 'backup-reminder'].includes(name);
  return new WebStorage('localStorage', undefined, isShared ? ALL_PROJECTS : undefined);
}

export function readPreference(name: Preference): string | undefined {
  return storageOf(name).get(name);
}

export function writePreference(name: Preference, value: string): void {
  storageOf(name).set(name, value);
}
