import { isObject } from '../schema/json.ts';
import { describeProblem, parseJsonText } from '../schema/json-text.ts';
import { MAX_FILE_DEPTH, MB } from '../schema/limits.ts';
import type { Result } from '../schema/types.ts';
import { readFileText, withoutFence } from '../text/decode.ts';
import { newerVersionProblem } from '../tool/check.ts';
import { NAME_PATTERN } from '../tool/name.ts';
import type { DocumentTable } from './document-store.ts';
import * as shapes from './record-shapes.ts';
import type { StoredTool, Version } from './records.ts';
import { allOf, listOf, object, optional, partial, recordOf, where } from './shape.ts';
import type {
  Conversation,
  StoredDocument,
  StoredMemory,
  StoredVariable,
  TraceBody,
  TraceSummary,
} from './types.ts';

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

/** A backup may be a stranger's, and a name ends up in generated code and in paths. */
const safelyNamed = object({ name: where((name) => NAME_PATTERN.test(name as string)) });
const holdsTool = object({ tool: safelyNamed });

const backupShape = object({
  createdAt: shapes.timeShape,
  tools: listOf(allOf(shapes.storedToolShape, partial({ draft: holdsTool, published: holdsTool }))),
  versions: listOf(allOf(shapes.versionShape, holdsTool)),
  variables: listOf(shapes.variableShape),
  memory: listOf(shapes.memoryShape),
  conversation: shapes.conversationShape,
  traces: listOf(allOf(shapes.traceSummaryShape, shapes.traceBodyShape)),
  documents: optional(recordOf(listOf(shapes.documentShape))),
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

export async function readBackup(file: Blob): Promise<Result<Backup, string>> {
  const refuse = (error: string): Result<Backup, string> => ({ ok: false, error });
  const read = await readFileText(file, MAX_BACKUP_BYTES);
  if (!read.ok) return read;
  const parsed = parseJsonText(withoutFence(read.value), { maxDepth: 2 * MAX_FILE_DEPTH, lenient: true });
  if (!parsed.ok) return refuse(describeProblem(parsed.error));

  const { value } = parsed.value;
  if (!isObject(value) || !isObject(value.backup))
    return refuse('This is not a backup. A tool file goes through Import.');
  if (value.formatVersion !== 1)
    return refuse(newerVersionProblem(value.formatVersion) ?? '"formatVersion" must be 1.');
  const fault = backupShape(value.backup);
  if (fault) return refuse(`The backup is damaged at ${fault.join('.')}.`);
  return { ok: true, value: value.backup as unknown as Backup };
}
