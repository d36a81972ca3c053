import { redactedFile } from '../../call/redact-run.ts';
import type { Backup } from '../../storage/backup-file.ts';
import type { StoredVariable } from '../../storage/data-store.ts';
import type { DocumentTable } from '../../storage/document-store.ts';
import { isObject } from '../../tool/json.ts';
import type { Run } from '../../tool/types.ts';
import type { SecretFree } from '../secret-free.ts';
import type { TextKind } from './scanner.ts';

/** In the app's own records, these hold its words and ids, and those hold JSON that a tool or a model made. */
const OWN_WORDS = /^(id|\w+Ids?|role|type|kind|level|ending|verdict|versions?|language|mimeType|mediaType)$/;
const MADE_JSON =
  /^(arguments|input|output|artifacts|context|memory|metadata|env|body|requestBody|before|after|default|examples|const|enum)$/;
/** These hold a file in base64, which a mark would spoil. */
const BYTES = /^(data|blob|bodyBase64)$/;
const BASE64 = /^[A-Za-z\d+/]*={0,2}$/;
const DOCUMENTS: Record<DocumentTable, [noun: string, kind: TextKind]> = {
  chats: ['Conversation', 'input'],
  procedures: ['Procedure', 'definition'],
  suites: ['Suite', 'definition'],
  evaluations: ['Evaluation', 'definition'],
};

export function redactBackup(backup: Backup, secretFree: SecretFree): Backup {
  const { conversation, documents } = backup;
  return {
    ...backup,
    tools: backup.tools.map((stored) => redactStoredTool(stored, secretFree)),
    versions: backup.versions.map((version) => ({ ...version, tool: secretFree.tool(version.tool) })),
    variables: backup.variables.map((variable) => redactVariable(variable, secretFree)),
    memory: backup.memory.map((store) => ({
      ...store,
      record: secretFree.data(store.record, `Memory store ${store.name}`, 'input'),
    })),
    conversation: {
      ...conversation,
      metadataText: secretFree.data(conversation.metadataText, 'Metadata in Try it', 'input'),
      contextText: secretFree.data(conversation.contextText, 'Context in Try it', 'input'),
    },
    documents: documents && redactDocuments(documents, secretFree),
    traces: backup.traces.map((trace) => redactTrace(trace, secretFree)),
  };
}

function redactStoredTool(stored: Backup['tools'][number], secretFree: SecretFree): Backup['tools'][number] {
  const { draft, published } = stored;
  const { name } = draft.tool;
  return {
    ...stored,
    draft: {
      ...draft,
      tool: secretFree.tool(draft.tool),
      unfinished: redactRecord(draft.unfinished, secretFree, `${name}, unfinished edits`, 'definition'),
      argumentsText: secretFree.data(draft.argumentsText, `${name}, values in Try it`, 'input'),
    },
    published: published && { ...published, tool: secretFree.tool(published.tool) },
  };
}

/** A variable that is a credential as a whole becomes a secret, so that a restore asks for it. */
function redactVariable(variable: StoredVariable, secretFree: SecretFree): StoredVariable {
  const blank = { ...variable, secret: true, value: '' };
  if (secretFree.isSecret(variable)) return blank;
  const value = secretFree.data(variable.value, `Variable ${variable.name}`, 'input', variable.name);
  return value !== variable.value && /^\[secret [^\]]+\]$/.test(value) ? blank : { ...variable, value };
}

function redactTrace(trace: Backup['traces'][number], secretFree: SecretFree): Backup['traces'][number] {
  const { argumentsText, run } = secretFree.trace(
    trace.toolName,
    trace.argumentsText,
    JSON.parse(trace.runText) as Run,
  );
  const recording = trace.recordingText && (JSON.parse(trace.recordingText) as object);
  const recordingText =
    recording && JSON.stringify(redactRecord(recording, secretFree, `Traces of ${trace.toolName}`, 'trace'));
  return { ...trace, argumentsText, recordingText, runText: JSON.stringify(run) };
}

function redactDocuments(
  documents: NonNullable<Backup['documents']>,
  secretFree: SecretFree,
): Backup['documents'] {
  const tables = Object.entries(documents).map(([table, items]) => {
    const [noun, kind] = DOCUMENTS[table as DocumentTable];
    // A document's name may be the very text that holds the credential.
    return [table, items.map((item, index) => redactRecord(item, secretFree, `${noun} ${index + 1}`, kind))];
  });
  return Object.fromEntries(tables) as Backup['documents'];
}

/** Keeps the keys, numbers and words that make up a record, so that a secret such as "system" cannot damage it. */
function redactRecord<Value>(record: Value, secretFree: SecretFree, place: string, kind: TextKind): Value {
  function redact(value: unknown, key = ''): unknown {
    if (MADE_JSON.test(key)) return secretFree.data(value, place, kind);
    if (typeof value === 'string' && BYTES.test(key) && BASE64.test(value))
      return redactedFile(value, (text) => secretFree.data(text, place, kind));
    if (Array.isArray(value)) return value.map((item) => redact(item, key));
    if (isObject(value))
      return Object.fromEntries(Object.entries(value).map(([name, part]) => [name, redact(part, name)]));
    return typeof value === 'string' && !OWN_WORDS.test(key)
      ? secretFree.data(value, place, kind, key)
      : value;
  }
  return redact(record) as Value;
}
