// Conveniences of one browser. Losing them loses no work, so blocked storage is passed over.
import { SITE_NAME } from './site-name.ts';

type Preference = 'theme' | 'last-tool' | 'unsent-chat' | 'moved-secrets' | 'backup-reminder';

export function readPreference(name: Preference): string | undefined {
  try {
    return localStorage.getItem(`${SITE_NAME}:${name}`) ?? undefined;
  } catch {
    return undefined;
  }
}

export function writePreference(name: Preference, value: string): void {
  try {
    localStorage.setItem(`${SITE_NAME}:${name}`, value);
  } catch {
    // It then lasts as long as the page.
  }
}
