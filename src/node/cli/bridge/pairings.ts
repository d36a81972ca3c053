// The hosted copies that the person has paired: for each origin, the hashes of its tokens.
import { asArray, asText, own, without } from '../../../schema/json.ts';
import { readState, writeState } from '../state-folder.ts';
import { areEqual, hashOf, newToken } from './tokens.ts';

const FILE = 'pairings.json';
/** Each browser has its own, and on a shared origin each tab. */
const MOST_TOKENS = 20;

export function pairedOrigins(): string[] {
  return Object.keys(readState(FILE));
}

export function isPaired(origin: string, token: string): boolean {
  return hashesOf(origin).some((hash) => areEqual(hashOf(token), hash));
}

/** Gives the new token. */
export function addPairing(origin: string): string {
  const token = newToken();
  writeState(FILE, {
    ...readState(FILE),
    [origin]: [...hashesOf(origin), hashOf(token)].slice(-MOST_TOKENS),
  });
  return token;
}

export function removePairing(origin: string): void {
  writeState(FILE, without(readState(FILE), origin));
}

function hashesOf(origin: string): string[] {
  return asArray(own(readState(FILE), origin)).map(asText);
}
