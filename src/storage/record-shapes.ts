// What a whole record looks like, whether it comes from the database or from a backup.
import {
  allOf,
  anyObject,
  between,
  flag,
  jsonText,
  listOf,
  nullable,
  number,
  object,
  oneOf,
  optional,
  partial,
  recordOf,
  text,
  where,
  type Shape,
} from './shape.ts';

const texts = listOf(text);
const language = oneOf('javascript', 'typescript', 'python', 'instruction');
const scope = oneOf('session', 'user', 'app');
const named = object({ name: text });

export const timeShape = between(0, 8e15);

/** What the editor relies on. A tool with lesser errors is still someone's work, and can be fixed there. */
const tool = allOf(
  object({ name: text, inputSchema: anyObject }),
  partial({
    description: text,
    language,
    source: text,
    entry: text,
    startup: text,
    outputSchema: anyObject,
    metadataInputs: recordOf(text),
    outputs: listOf(named),
    variables: listOf(named),
    stores: listOf(named),
    namespaces: texts,
    hosts: texts,
    packages: texts,
    tests: listOf(anyObject),
  }),
);

const row: Shape = object({
  name: text,
  description: text,
  type: text,
  defaultText: text,
  valuesText: text,
  required: flag,
  nullable: flag,
  properties: listOf((value) => row(value)),
  item: optional((value) => row(value)),
  source: partial({ name: text }),
});

const unfinished = partial({
  name: text,
  schemaText: text,
  timeoutMs: text,
  memoryMb: text,
  rows: listOf(row),
  outputRows: listOf(row),
  metadataRows: listOf(object({ name: text, key: text })),
  storeSchemas: listOf(optional(nullable(text))),
  testTexts: listOf(optional(nullable(recordOf(optional(text))))),
});

const stamp = object({ writer: text, edit: number });
const draft = object({ tool, attachedFiles: optional(texts), unfinished, argumentsText: text });
const hashes = optional(recordOf(text));
const provenance = object({ kind: text });

export const storedToolShape = object({
  id: where((id) => typeof id === 'string' && /^\w+$/.test(id)),
  draft,
  stamp,
  provenance,
  grants: object({ variables: texts, stores: texts, context: texts, metadata: texts, hosts: texts }),
  allowedFiles: optional(texts),
  published: optional(object({ number, tool, files: hashes })),
  isArchived: optional(flag),
});

export const journalEntryShape = object({ id: text, draft, base: stamp, stamp, provenance });

export const summaryShape = object({
  name: text,
  description: text,
  language: optional(language),
  status: oneOf('draft', 'published', 'archived'),
  testCount: optional(number),
  failedTests: optional(number),
  testedFiles: hashes,
});

export const versionShape = object({ toolId: text, number, tool, files: hashes, publishedAt: timeShape });
export const fileContentShape: Shape = (value) => text(value) && object({ base64: text })(value);
export const storedContentShape = object({ hash: text, content: fileContentShape });
export const storedFileShape = allOf(storedContentShape, object({ path: text }));
export const variableShape = object({ namespace: text, name: text, value: text, secret: flag });
export const memoryShape = object({ scope, owner: text, name: text, record: anyObject });
export const conversationShape = object({ sessionId: text, metadataText: text, contextText: text });
export const documentShape = object({ id: text });

export const traceSummaryShape = object({
  id: between(0, 2 ** 40),
  time: timeShape,
  toolId: text,
  toolName: text,
  caller: text,
  outcome: text,
  durationMs: number,
  size: number,
});

const stack = listOf(named);
const whereFrom = partial({ stack, causes: listOf(object({ message: text, stack })) });
const details = object({ headers: anyObject, body: optional(text) });

const run = object({
  ok: flag,
  forModel: text,
  artifacts: anyObject,
  warnings: texts,
  durationMs: number,
  error: optional(allOf(object({ kind: text, message: text }), whereFrom)),
  requests: listOf(object({ method: text, url: text, details: optional(details) })),
  logs: listOf(object({ time: timeShape, level: text, message: text })),
});

export const traceBodyShape = object({
  argumentsText: optional(text),
  runText: jsonText(run),
  recordingText: optional(jsonText(anyObject)),
});
