import { redactedFile, withoutSecrets } from '../../call/redact-run.ts';
import type { HideNamed } from '../../runtime/secrets.ts';
import type { Backup } from '../../storage/backup-file.ts';
import type { StoredVariable } from '../../storage/data-store.ts';
import type { DocumentTable } from '../../storage/document-store.ts';
import { isObject } from '../../tool/json.ts';
import type { Run } from '../../tool/types.ts';
import type { SecretFree } from '../secret-free.ts';
import { textsOf } from './tool.ts';

/** In the app's own records, these hold its words and ids, and those hold JSON that a tool or a model made. */
const OWN_WORDS = /^(id|\w+Ids?|role|type|kind|level|ending|verdict|versions?|language|mimeType|mediaType)$/;
const MADE_JSON =
  /^(arguments|input|output|artifacts|context|memory|metadata|env|body|requestBody|before|after|default|examples|const|enum)$/;
/** These hold a file in base64, which a mark would spoil. */
const BYTES = /^(data|blob|bodyBase64)$/;
const BASE64 = /^[A-Za-z\d+/]*={0,2}$/;
const DOCUMENTS: Record<DocumentTable, string> = {
  chats: 'Conversation',
  procedures: 'Procedure',
  suites: 'Suite',
  evaluations: 'Evaluation',
};

type Trace = Backup['traces'][number];
type HiderAt = (place: string) => HideNamed;

export function redactBackup(backup: Backup, secretFree: SecretFree): Backup {
  const { conversation, documents } = backup;
  const tools = backup.tools.map((stored) => redactStoredTool(stored, secretFree));
  const versions = backup.versions.map((version) => ({ ...version, tool: secretFree.tool(version.tool) }));
  const variables = backup.variables.map((variable) => redactVariable(variable, secretFree));
  const traces = backup.traces.map((trace) => redactCall(trace, secretFree));
  const stateAt = secretFree.stateHiders([
    ...tools.flatMap(({ draft }) => [...textsOf(draft.tool), draft.argumentsText]),
    ...variables.map(({ value }) => value),
    ...traces.map(({ argumentsText = '' }) => argumentsText),
  ]);
  return {
    ...backup,
    tools,
    versions,
    variables,
    memory: backup.memory.map((store) => ({
      ...store,
      record: stateAt(`Memory store ${store.name}`)(store.record),
    })),
    conversation: {
      ...conversation,
      metadataText: secretFree.data(conversation.metadataText, 'Metadata in Try it', 'input'),
      contextText: stateAt('Context in Try it')(conversation.contextText),
    },
    documents: documents && redactDocuments(documents, secretFree, stateAt),
    traces: traces.map((trace) => redactRecording(trace, stateAt)),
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
      unfinished: redactRecord(draft.unfinished, secretFree.hider(`${name}, unfinished edits`, 'definition')),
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

/** Run again and Save as test act on a trace's arguments. Its run is only read. */
function redactCall(trace: Trace, secretFree: SecretFree): Trace {
  const { toolName, argumentsText, runText } = trace;
  return {
    ...trace,
    argumentsText: secretFree.data(argumentsText, `Traces of ${toolName}`, 'input'),
    runText: JSON.stringify(withoutSecrets(JSON.parse(runText) as Run, secretFree.traceHider(toolName))),
  };
}

function redactRecording(trace: Trace, stateAt: HiderAt): Trace {
  if (!trace.recordingText) return trace;
  const recording = JSON.parse(trace.recordingText) as object;
  return {
    ...trace,
    recordingText: JSON.stringify(redactRecord(recording, stateAt(`Traces of ${trace.toolName}`))),
  };
}

function redactDocuments(
  documents: NonNullable<Backup['documents']>,
  secretFree: SecretFree,
  stateAt: HiderAt,
): Backup['documents'] {
  const tables = Object.entries(documents).map(([table, items]) => {
    const redacted = items.map((item, index) => {
      // A document's name may be the very text that holds the credential.
      const place = `${DOCUMENTS[table as DocumentTable]} ${index + 1}`;
      const hide = table === 'chats' ? stateAt(place) : secretFree.hider(place, 'definition');
      return redactRecord(item, hide);
    });
    return [table, redacted];
  });
  return Object.fromEntries(tables) as Backup['documents'];
}

/** Keeps the keys, numbers and words that make up a record, so that a secret such as "system" cannot damage it. */
function redactRecord<Value>(record: Value, hide: HideNamed): Value {
  function redact(value: unknown, key = ''): unknown {
    if (MADE_JSON.test(key)) return hide(value);
    if (typeof value === 'string' && BYTES.test(key) && BASE64.test(value)) return redactedFile(value, hide);
    if (Array.isArray(value)) return value.map((item) => redact(item, key));
    if (isObject(value))
      return Object.fromEntries(Object.entries(value).map(([name, part]) => [name, redact(part, name)]));
    return typeof value === 'string' && !OWN_WORDS.test(key) ? hide(value, key) : value;
  }
  return redact(record) as Value;
}
