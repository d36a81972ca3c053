import * as z from 'zod/mini';
import { checkTool, newerVersionProblem } from '../tool/check.ts';
import { readFileText } from '../tool/file-text.ts';
import { describeProblem, parseJsonText } from '../tool/json-text.ts';
import { isObject } from '../tool/json.ts';
import { MAX_FILE_DEPTH, MB } from '../tool/limits.ts';
import type { Attempt } from '../tool/types.ts';
import type { Conversation, StoredMemory, StoredVariable } from './data-store.ts';
import { DOCUMENT_TABLES, type DocumentTable, type StoredDocument } from './document-store.ts';
import type { StoredTool, Version } from './records.ts';
import type { TraceBody, TraceSummary } from './trace-store.ts';

const MAX_BACKUP_BYTES = 256 * MB;

/** The whole workspace. In a file, a secret's value is empty. */
export interface Backup {
  createdAt: number;
  tools: StoredTool[];
  versions: Version[];
  variables: StoredVariable[];
  memory: StoredMemory[];
  conversation: Conversation;
  traces: (TraceSummary & TraceBody)[];
  documents?: Partial<Record<DocumentTable, StoredDocument[]>>;
}

const [text, number, flag] = [z.string(), z.number(), z.boolean()];
const time = z.number().check(z.minimum(0), z.maximum(8e15));
const texts = z.array(text);
const object = z.custom(isObject);
// Source that has grown past its limit is still someone's work, so only its type is checked.
const tool = z.custom(
  (value) =>
    isObject(value) && typeof (value.source ?? '') === 'string' && checkTool({ ...value, source: '' }).ok,
  'not a valid tool',
);
const row: z.ZodMiniType = z.lazy(() =>
  z.looseObject({
    ...{
      name: text,
      description: text,
      type: text,
      defaultText: text,
      valuesText: text,
      required: flag,
      nullable: flag,
    },
    ...{ properties: z.array(row), item: z.optional(row), source: z.looseObject({ name: z.optional(text) }) },
  }),
);
const unfinished = z.partial(
  z.looseObject({
    ...{ name: text, schemaText: text, timeoutMs: text, memoryMb: text, rows: z.array(row) },
    ...{
      metadataRows: z.array(z.looseObject({ name: text, key: text })),
      outputRows: z.array(row),
      storeSchemas: z.array(z.nullable(text)),
      testTexts: z.array(z.nullable(z.record(text, text))),
    },
  }),
);
const run = z.looseObject({
  ...{ ok: flag, forModel: text, artifacts: object, warnings: texts, durationMs: number },
  error: z.optional(z.looseObject({ kind: text, message: text })),
  logs: z.array(z.looseObject({ time, level: text, message: text })),
});

function isRunText(runText: string): boolean {
  const parsed = parseJsonText(runText, { maxDepth: MAX_FILE_DEPTH, lenient: false });
  return parsed.ok && run.safeParse(parsed.value.value).success;
}

const backupShape = z.looseObject({
  createdAt: time,
  tools: z.array(
    z.looseObject({
      id: z.string().check(z.regex(/^\w+$/)),
      draft: z.looseObject({ tool, unfinished, argumentsText: text }),
      provenance: z.looseObject({ kind: text }),
      grants: z.looseObject({
        variables: texts,
        stores: texts,
        context: texts,
        metadata: texts,
        hosts: texts,
      }),
      published: z.optional(z.looseObject({ number, tool })),
      isArchived: z.optional(flag),
    }),
  ),
  versions: z.array(z.looseObject({ toolId: text, number, tool, publishedAt: time })),
  variables: z.array(z.looseObject({ namespace: text, name: text, value: text, secret: flag })),
  memory: z.array(
    z.looseObject({ scope: z.enum(['session', 'user', 'app']), owner: text, name: text, record: object }),
  ),
  conversation: z.looseObject({ sessionId: text, metadataText: text, contextText: text }),
  traces: z.array(
    z.looseObject({
      ...{
        id: z.int().check(z.maximum(2 ** 40)),
        time,
        toolId: text,
        toolName: text,
        caller: text,
        outcome: text,
        durationMs: number,
        size: number,
      },
      ...{
        argumentsText: z.optional(text),
        recordingText: z.optional(text),
        runText: z.string().check(z.refine(isRunText, 'not a run record')),
      },
    }),
  ),
  documents: z.optional(z.partialRecord(z.enum(DOCUMENT_TABLES), z.array(z.looseObject({ id: text })))),
});

export function writeBackup(backup: Backup): File {
  const name = `toolwright-backup-${new Date(backup.createdAt).toISOString().slice(0, 10)}.json`;
  const file = new File([JSON.stringify({ formatVersion: 1, backup })], name, { type: 'application/json' });
  if (file.size > MAX_BACKUP_BYTES)
    throw new RangeError(
      `It would pass the limit of ${MAX_BACKUP_BYTES / MB} MB. Clear traces or memory stores first.`,
    );
  return file;
}

export async function readBackup(file: Blob): Promise<Attempt<Backup, string>> {
  const refuse = (error: string): Attempt<Backup, string> => ({ ok: false, error });
  const read = await readFileText(file, MAX_BACKUP_BYTES);
  if (!read.ok) return read;
  const parsed = parseJsonText(read.value, { maxDepth: 2 * MAX_FILE_DEPTH, lenient: true });
  if (!parsed.ok) return refuse(describeProblem(parsed.error));

  const { value } = parsed.value;
  if (!isObject(value) || !isObject(value.backup))
    return refuse('This is not a backup. A tool file goes through Import.');
  if (value.formatVersion !== 1)
    return refuse(newerVersionProblem(value.formatVersion) ?? '"formatVersion" must be 1.');
  const [issue] = backupShape.safeParse(value.backup).error?.issues ?? [];
  if (issue) return refuse(`The backup is damaged at ${issue.path.join('.')}: ${issue.message}.`);
  return { ok: true, value: value.backup as unknown as Backup };
}
