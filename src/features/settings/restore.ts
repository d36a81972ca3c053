// A backup lacks its credentials. These put back what the browser still has, and say what it has not.
import type { Redactor } from '../../app/redaction/redactor.ts';
import { isOwn, variablesInReach } from '../../app/run/access.ts';
import { partsOf } from '../../runtime/secrets/parts.ts';
import { isObject, own } from '../../schema/json.ts';
import type { Json, JsonObject } from '../../schema/types.ts';
import type { Backup } from '../../storage/backup-file.ts';
import { DEFAULT_NAMESPACE, variableKey } from '../../storage/data-store.ts';
import type { StoredVariable } from '../../storage/types.ts';
import type { Tool } from '../../tool/types.ts';
import { redactBackup } from './redact-backup.ts';

const MARK = /\[secret ([^[\]\n]+)\]/g;
/** The fields by which a record of any table is known. */
const KEY_FIELDS = ['id', 'toolId', 'number', 'namespace', 'scope', 'owner', 'path'];

/**
 * `backup`, but with the browser's own copy of everything that differs from it only by redaction. `here` is the
 * workspace as it is now. Secrets are written into other code and variables only if `isTrusted`.
 */
export function withGoodCopies(backup: Backup, here: Backup, redactor: Redactor, isTrusted: boolean): Backup {
  // A trace is redacted from the start, and there can be many.
  const current = { ...here, traces: [] };
  const secrets = here.variables.filter((variable) => redactor.isSecret(variable));
  const redacted = redactBackup(current, redactor);
  const restored = merge(backup, current, redacted, markFiller(secrets)) as Backup;
  // The mark of a secret that has parts, such as lines or a password, may stand for any of them.
  const whole = secrets.filter(({ value }) => partsOf(value.trim()).length === 1);
  const filled = isTrusted ? withMarksFilled(restored, markFiller(whole)) : restored;
  const variables = withSecretsKept(filled.variables, here.variables, redactor);
  return { ...filled, variables: withValuesFromCode({ ...filled, variables }, redactor.takenFromCode) };
}

type Fill = (text: string) => string;

/** A name that has different values in two namespaces keeps its mark. */
function markFiller(secrets: StoredVariable[]): Fill {
  return (text) =>
    text.replace(MARK, (mark, name: string) => {
      const values = new Set(
        secrets.filter((secret) => secret.name === name && secret.value).map(({ value }) => value),
      );
      const [value = mark] = values;
      return values.size === 1 ? value : mark;
    });
}

/** `redacted` is `current` as a backup would hold it, and so has its shape. */
function merge(saved: unknown, current: unknown, redacted: unknown, fill: Fill): unknown {
  if (current === undefined) return saved;
  if (isSame(saved, redacted)) return current;
  if (typeof saved === 'string')
    return saved.includes('[secret ') && fill(saved) === current ? current : saved;
  if (Array.isArray(saved) && Array.isArray(current) && Array.isArray(redacted)) {
    const places = new Map(redacted.map((item: Json, index) => [keyOf(item, index), index]));
    return saved.map((item: Json, index) => {
      const place = places.get(keyOf(item, index)) ?? -1;
      return merge(item, current[place], redacted[place], fill);
    });
  }
  if (!isObject(saved) || !isObject(current) || !isObject(redacted)) return saved;
  return Object.fromEntries(
    Object.entries(saved).map(([key, part]) => [
      key,
      merge(part, own(current, key), own(redacted, key), fill),
    ]),
  );
}

/** As JSON, but without making its text, which would hold each version's files once more. */
function isSame(first: unknown, second: unknown): boolean {
  if (typeof first !== 'object' || typeof second !== 'object' || !first || !second) return first === second;
  const [a, b] = [first as JsonObject, second as JsonObject];
  const keys = Object.keys({ ...a, ...b });
  return Array.isArray(a) === Array.isArray(b) && keys.every((key) => isSame(own(a, key), own(b, key)));
}

function keyOf(item: Json, index: number): string {
  if (!isObject(item) || !KEY_FIELDS.some((field) => field in item)) return String(index);
  return JSON.stringify(item.id ?? [...KEY_FIELDS, 'name'].map((field) => item[field]));
}

/** A tool from outside may hold a mark too, and must not get the secret by that. */
function withMarksFilled(backup: Backup, fill: Fill): Backup {
  const ownIds = new Set(backup.tools.filter(({ provenance }) => isOwn(provenance)).map(({ id }) => id));
  const filled = <Holder extends { tool: Tool }>(holder: Holder): Holder => {
    const { source, language } = holder.tool;
    if (source === undefined || language === 'instruction') return holder;
    return { ...holder, tool: { ...holder.tool, source: fill(source) } };
  };
  return {
    ...backup,
    tools: backup.tools.map((stored) =>
      ownIds.has(stored.id)
        ? { ...stored, draft: filled(stored.draft), published: stored.published && filled(stored.published) }
        : stored,
    ),
    files: backup.files.map((file) =>
      file.isFromOutside || typeof file.content !== 'string'
        ? file
        : { ...file, content: fill(file.content) },
    ),
    variables: backup.variables.map((variable) => ({ ...variable, value: fill(variable.value) })),
  };
}

/** Secrets that are here stay, and so does a variable that the backup has only in redacted form. */
function withSecretsKept(
  restored: StoredVariable[],
  here: StoredVariable[],
  redactor: Redactor,
): StoredVariable[] {
  const byKey = new Map(restored.map((variable) => [variableKey(variable), variable]));
  for (const variable of here) {
    const other = byKey.get(variableKey(variable));
    const isRedacted = other && (other.secret || other.value.includes('[secret '));
    if (!redactor.isSecret(variable) && !isRedacted) continue;
    const kept = other && variable.value === '' ? other : variable;
    byKey.set(variableKey(variable), { ...kept, secret: kept.secret || variable.secret });
  }
  return [...byKey.values()];
}

/** Code that is replaced may hold the only copy of a key that the restored code reads from a variable. */
function withValuesFromCode({ tools, variables }: Backup, fromCode: Map<string, string>): StoredVariable[] {
  const byKey = new Map(variables.map((variable) => [variableKey(variable), variable]));
  for (const { draft } of tools) {
    const inReach = variablesInReach(draft.tool, variables);
    for (const name of requiredSecrets(draft.tool)) {
      const value = inReach.has(name) ? undefined : fromCode.get(name);
      const variable = { namespace: DEFAULT_NAMESPACE, name, value: value ?? '', secret: true };
      if (value) byKey.set(variableKey(variable), variable);
    }
  }
  return [...byKey.values()];
}

function requiredSecrets({ variables = [] }: Tool): string[] {
  return variables.filter(({ secret, required }) => secret && required).map(({ name }) => name);
}

/** The restored secrets, and those that restored tools require, which have no value among `variables`. */
export function secretsToEnter(backup: Backup, variables: StoredVariable[]): string[] {
  const blanked = new Set(backup.variables.filter(({ secret }) => secret).map(variableKey));
  const stored = variables
    .filter((variable) => variable.value === '' && blanked.has(variableKey(variable)))
    .map(({ namespace, name }) => (namespace === DEFAULT_NAMESPACE ? name : `${name} (${namespace})`));
  const required = backup.tools.flatMap(({ draft: { tool } }) => {
    const inReach = variablesInReach(tool, variables);
    return requiredSecrets(tool).filter((name) => !inReach.has(name));
  });
  return [...new Set([...stored, ...required])];
}

/** Where a tool will meet a mark in place of a value. */
export function placesStillRedacted({ tools, files, variables, memory, conversation }: Backup): string[] {
  const places: [string, unknown][] = [
    ...tools.map(({ draft: { tool } }): [string, unknown] => [`the code of ${tool.name}`, tool.source]),
    ...files.map(({ path, content }): [string, unknown] => [`the file ${path}`, content]),
    ...variables.map(({ name, value }): [string, unknown] => [`the variable ${name}`, value]),
    ...memory.map(({ name, record }): [string, unknown] => [`the memory store ${name}`, record]),
    ['the metadata', conversation.metadataText],
    ['the context', conversation.contextText],
  ];
  return [
    ...new Set(
      places.filter(([, value]) => JSON.stringify(value ?? '').includes('[secret ')).map(([place]) => place),
    ),
  ];
}
