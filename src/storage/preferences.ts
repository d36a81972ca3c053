// Conveniences of one browser. Losing them loses no work.
import { WebStorage } from './web-storage.ts';

type Preference = 'theme' | 'last-tool' | 'unsent-chat' | 'moved-secrets' | 'backup-reminder';

const storage = new WebStorage('localStorage');

export function readPreference(name: Preference): string | undefined {
  return storage.get(name);
}

export function writePreference(name: Preference, value: string): void {
  storage.set(name, value);
}
