// What a hosted copy remembers of the command that it is paired with.
import { readPreference, writePreference } from '../../storage/preferences.ts';
import { areaForSecrets } from '../../storage/shared-origin.ts';
import { ALL_PROJECTS, WebStorage } from '../../storage/web-storage.ts';
import type { BridgeAddress } from './handshake.ts';

const TOKEN = 'bridge-token';

const tokens = (): WebStorage => new WebStorage(areaForSecrets(), undefined, ALL_PROJECTS);

export const isServedByCommand = (): boolean => !!document.querySelector('meta[name=toolwright-command]');

/** The command may serve this very origin, though the page came from a cache that was filled by another server. */
export function originAt(port: number): string {
  const isOwn = ['localhost', '127.0.0.1'].some((name) => location.origin === `http://${name}:${port}`);
  return isOwn ? location.origin : `http://127.0.0.1:${port}`;
}

/** Only a port is stored, so whoever else can write to this origin's storage cannot have the token sent elsewhere. */
export function savedPort(): number | undefined {
  const port = Number(readPreference('bridge'));
  return Number.isInteger(port) && port > 0 ? port : undefined;
}

export function savedAddress(): BridgeAddress | undefined {
  if (isServedByCommand()) return { origin: location.origin, token: '' };
  const [port, token] = [savedPort(), tokens().get(TOKEN)];
  return port && token ? { origin: originAt(port), token } : undefined;
}

export function savePairing(port: number, token: string): void {
  tokens().set(TOKEN, token);
  writePreference('bridge', String(port));
}

export function forgetPairing(): void {
  tokens().remove(TOKEN);
  writePreference('bridge', '');
}
