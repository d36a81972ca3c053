import type { Redactor } from '../../app/redaction/redactor.ts';
import { textsOf, toolsIn } from '../../app/redaction/tool.ts';
import { redactedFile, withoutSecrets } from '../../call/redact-run.ts';
import type { RedactNamed } from '../../runtime/secrets.ts';
import { isObject } from '../../schema/json.ts';
import { FileSet } from '../../source/files/file-set.ts';
import type { Backup } from '../../storage/backup-file.ts';
import type { DocumentTable } from '../../storage/document-store.ts';
import type { StoredVariable } from '../../storage/types.ts';
import { withoutFiles } from '../../tool/files.ts';
import type { Run } from '../../tool/types.ts';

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
type RedactAt = (place: string) => RedactNamed;

export function redactBackup(backup: Backup, redactor: Redactor): Backup {
  const { conversation, documents } = backup;
  const set = new FileSet(Object.fromEntries(backup.files.map(({ path, content }) => [path, content])));
  const everyVersion = [...toolsIn(backup.tools), ...backup.versions.map(({ tool }) => tool)];
  redactor.knowing(redactor.keysIn(everyVersion, set.files));
  const tools = backup.tools.map((stored) => redactStoredTool(stored, set, redactor));
  const contents = redactor.files(set.files);
  const versions = backup.versions.map((version) => ({ ...version, tool: redactor.tool(version.tool) }));
  const variables = backup.variables.map((variable) => redactVariable(variable, redactor));
  const traces = backup.traces.map((trace) => redactCall(trace, redactor));
  const stateAt = redactor.forState([
    ...tools.flatMap(({ draft }) => [...textsOf(draft.tool), draft.argumentsText]),
    ...variables.map(({ value }) => value),
    ...traces.map(({ argumentsText = '' }) => argumentsText),
  ]);
  return {
    ...backup,
    tools,
    versions,
    files: backup.files.map((file) => ({ ...file, content: contents[file.path] ?? '' })),
    variables,
    memory: backup.memory.map((store) => ({
      ...store,
      record: stateAt(`Memory store ${store.name}`)(store.record),
    })),
    conversation: {
      ...conversation,
      metadataText: redactor.data(conversation.metadataText, 'Metadata in Try it', 'input'),
      contextText: stateAt('Context in Try it')(conversation.contextText),
    },
    documents: documents && redactDocuments(documents, redactor, stateAt),
    traces: traces.map((trace) => redactRecording(trace, stateAt)),
  };
}

function redactStoredTool(
  stored: Backup['tools'][number],
  set: FileSet,
  redactor: Redactor,
): Backup['tools'][number] {
  const { draft, published } = stored;
  const { name } = draft.tool;
  // With its files, so that it declares the secrets that are taken out of those.
  const paths = set.usedBy(draft.tool, draft.attachedFiles);
  const tool = redactor.tool(set.attach(draft.tool, paths));
  return {
    ...stored,
    draft: {
      ...draft,
      tool: paths.length > 0 ? withoutFiles(tool) : tool,
      unfinished: redactRecord(
        draft.unfinished,
        redactor.forPlace(`${name}, unfinished edits`, 'definition'),
      ),
      argumentsText: redactor.data(draft.argumentsText, `${name}, values in Try it`, 'input'),
    },
    published: published && { ...published, tool: redactor.tool(published.tool) },
  };
}

/** A variable that is a credential as a whole becomes a secret, so that a restore asks for it. */
function redactVariable(variable: StoredVariable, redactor: Redactor): StoredVariable {
  const blank = { ...variable, secret: true, value: '' };
  if (redactor.isSecret(variable)) return blank;
  const value = redactor.data(variable.value, `Variable ${variable.name}`, 'input', variable.name);
  return value !== variable.value && /^\[secret [^\]]+\]$/.test(value) ? blank : { ...variable, value };
}

/** Run again and Save as test act on a trace's arguments. Its run is only read. */
function redactCall(trace: Trace, redactor: Redactor): Trace {
  const { toolName, argumentsText, runText } = trace;
  return {
    ...trace,
    argumentsText: redactor.data(argumentsText, `Traces of ${toolName}`, 'input'),
    runText: JSON.stringify(withoutSecrets(JSON.parse(runText) as Run, redactor.forTrace(toolName))),
  };
}

function redactRecording(trace: Trace, stateAt: RedactAt): Trace {
  if (!trace.recordingText) return trace;
  const recording = JSON.parse(trace.recordingText) as object;
  return {
    ...trace,
    recordingText: JSON.stringify(redactRecord(recording, stateAt(`Traces of ${trace.toolName}`))),
  };
}

function redactDocuments(
  documents: NonNullable<Backup['documents']>,
  redactor: Redactor,
  stateAt: RedactAt,
): Backup['documents'] {
  const tables = Object.entries(documents).map(([table, items]) => {
    const redacted = items.map((item, index) => {
      // A document's name may be the very text that holds the credential.
      const place = `${DOCUMENTS[table as DocumentTable]} ${index + 1}`;
      const hide = table === 'chats' ? stateAt(place) : redactor.forPlace(place, 'definition');
      return redactRecord(item, hide);
    });
    return [table, redacted];
  });
  return Object.fromEntries(tables) as Backup['documents'];
}

/** Keeps the keys, numbers and words that make up a record, so that a secret such as "system" cannot damage it. */
function redactRecord<Value>(record: Value, hide: RedactNamed): Value {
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
