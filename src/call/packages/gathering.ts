// What gathering a tool's packages takes and gives, in either language.
import type { Lock } from '../../tool/types.ts';
import type { MayDownload } from './consent.ts';

export interface Needs<Imported> {
  toolName: string;
  /** As the tool names them. */
  packages: string[];
  lock: Lock | undefined;
  imports: Imported[];
  /** They are a whole project's, so one that cannot be had fails only the code that uses it. */
  isLenient?: boolean;
}

export interface GatherOptions {
  signal: AbortSignal;
  mayDownload: MayDownload;
  /** Asks the registry again for what it has. */
  isUpdate?: boolean;
}

export interface Gathered {
  /** Why an import could not be had. The code may do without it, so that alone fails no run. */
  missing: Record<string, string>;
  /** Those of the reasons that may pass, and so are told even if the code does without. */
  warnings: string[];
  /** The person, or the caller, said no to a download. */
  wasDeclined: boolean;
  lock: Lock | undefined;
}

/** A lock is a stranger's text, so its keys must not find the prototype's. */
export function entryOf<Value>(entries: Record<string, Value> | undefined, key = ''): Value | undefined {
  return entries && Object.hasOwn(entries, key) ? entries[key] : undefined;
}

/** The name and the version in the key of a locked package. */
export function partsOfKey(key: string): { name: string; version: string } {
  const at = key.lastIndexOf('@');
  return { name: key.slice(0, at), version: key.slice(at + 1) };
}

/** In order of key, so that the same packages give the same text. */
export function sorted<Value>(entries: Iterable<readonly [string, Value]>): Record<string, Value> {
  return Object.fromEntries([...entries].sort(([a], [b]) => (a < b ? -1 : 1)));
}

/** A package that is out of reach for now must keep its place in the lock, or the next run would take any version. */
export function lockToKeep(resolved: Lock, old: Lock | undefined, missingNames: string[]): Lock | undefined {
  if (old?.platform === resolved.platform && missingNames.some((name) => entryOf(old.imports, name)))
    return old;
  return Object.keys(resolved.packages).length > 0 ? resolved : undefined;
}

export function lockMismatch(name: string, version: string): string {
  return `The registry does not have the file of ${name} ${version} that the tool's lock names. To take what it has now, update the packages in the tool's settings.`;
}
