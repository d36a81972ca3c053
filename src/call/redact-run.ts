import type { Redact } from '../runtime/secrets.ts';
import { MARK } from '../runtime/secrets/find.ts';
import { isJsonText } from '../runtime/secrets/replace.ts';
import { base64Of } from '../schema/base64.ts';
import { sameJson } from '../schema/json.ts';
import type {
  ContentBlock,
  RequestDetails,
  RequestRecord,
  Run,
  RunError,
  StackFrame,
} from '../tool/types.ts';

const WARNING_START = 'The value of a secret was redacted from what the model is sent, and reads ';

/** Also that of a batch's item, which starts with the item's number. */
export function isRedactionWarning(warning: string): boolean {
  return warning.replace(/^Item \d+: /, '').startsWith(WARNING_START);
}

/** For a run whose result a model has yet to get: it also warns if that result was changed, and names the secrets. */
export function redactAndWarn(run: Run, redact: Redact): Run {
  // A batch has the warning of each of its items, and is then redacted again as a whole.
  const earlier = run.warnings.filter(isRedactionWarning);
  const warnings = run.warnings.filter((text) => !isRedactionWarning(text));
  const redacted = withoutSecrets({ ...run, warnings }, redact);
  const isSame = redacted.forModel === run.forModel && sameJson(redacted.content, run.content);
  if (isSame && earlier.length === 0) return redacted;

  const marks = new Set([...redact([...countMarks(earlier).keys()]), ...addedMarks(run, redacted)]);
  // A name with a bracket in it makes a mark that cannot be found again.
  const named = [...marks].join(' or ') || '[secret NAME]';
  return { ...redacted, warnings: [...redacted.warnings, `${WARNING_START}${named} there.`] };
}

/** Counted, because a result may hold marks of its own, such as a test's stand-ins for secrets. */
function addedMarks(run: Run, redacted: Run): string[] {
  const before = countMarks(textsForModel(run));
  const after = countMarks(textsForModel(redacted));
  return [...after].filter(([mark, count]) => count > (before.get(mark) ?? 0)).map(([mark]) => mark);
}

function countMarks(texts: string[]): Map<string, number> {
  const counts = new Map<string, number>();
  for (const [mark] of texts.join('\n').matchAll(MARK)) counts.set(mark, (counts.get(mark) ?? 0) + 1);
  return counts;
}

function textsForModel({ forModel, content = [] }: Run): string[] {
  const inBlocks = content.flatMap((block) => {
    if (block.type === 'text') return block.text;
    if (block.type !== 'resource') return textOfFile(block.data) ?? [];
    return [block.resource.uri, textOfFile(block.resource.blob) ?? ''];
  });
  return [forModel, ...inBlocks];
}

/** Only what the tool or its caller wrote is searched: a secret such as "exception" must not change the record's shape. */
export function withoutSecrets(run: Run, redact: Redact): Run {
  const written = ['arguments', 'output', 'artifacts', 'warnings', 'context', 'memory'] as const;
  return {
    ...run,
    ...Object.fromEntries(
      written.filter((field) => field in run).map((field) => [field, redact(run[field])]),
    ),
    ...(run.error && { error: redactedError(run.error, redact) }),
    ...(run.content && { content: run.content.map((block) => redactedBlock(block, redact)) }),
    forModel: redactedForModel(run, redact),
    requests: run.requests.map((entry) => redactedRequest(entry, redact)),
    logs: run.logs.map((entry) => ({ ...entry, message: redact(entry.message) })),
  };
}

function redactedError(error: RunError, redact: Redact): RunError {
  const { message, masked, stack, causes } = error;
  // A function can be named at run time, as after a key of an object.
  const inStack = (frames: StackFrame[]): StackFrame[] =>
    frames.map((frame) => ({ ...frame, name: redact(frame.name) }));
  return {
    ...error,
    message: redact(message),
    ...(masked !== undefined && { masked: redact(masked) }),
    ...(stack && { stack: inStack(stack) }),
    ...(causes && {
      causes: causes.map((cause) => ({ message: redact(cause.message), stack: inStack(cause.stack) })),
    }),
  };
}

function redactedForModel({ ok, output, forModel }: Run, redact: Redact): string {
  const redacted = redact(forModel);
  if (redacted === forModel || !ok || typeof output === 'string' || isJsonText(redacted)) return redacted;
  // A number or an object that is the secret as a whole has become a bare mark.
  if (isJsonText(forModel)) return JSON.stringify(redacted);
  const isNumber = String(Number(forModel)) === forModel;
  return isNumber ? JSON.stringify(redact(Number(forModel))) : redacted;
}

function redactedRequest(request: RequestRecord, redact: Redact): RequestRecord {
  const { method, url, headers, body, details } = request;
  return {
    ...request,
    method: redact(method),
    url: redact(url),
    ...(headers && { headers: redact(headers) }),
    ...(body !== undefined && { body: redact(body) }),
    ...(details && { details: redactedDetails(details, redact) }),
  };
}

function redactedDetails(details: RequestDetails, redact: Redact): RequestDetails {
  const written = (['headers', 'body', 'responseHeaders', 'error'] as const).filter(
    (field) => field in details,
  );
  return { ...details, ...Object.fromEntries(written.map((field) => [field, redact(details[field])])) };
}

function redactedBlock(block: ContentBlock, redact: Redact): ContentBlock {
  if (block.type === 'text') return { ...block, text: redact(block.text) };
  if (block.type !== 'resource') return { ...block, data: redactedFile(block.data, redact) };
  const { uri, blob } = block.resource;
  return { ...block, resource: { ...block.resource, uri: redact(uri), blob: redactedFile(blob, redact) } };
}

/** A file that is text, such as CSV or SVG, is redacted as text. Any other keeps every byte. */
export function redactedFile(base64: string, redact: Redact): string {
  const text = textOfFile(base64);
  if (text === undefined) return base64;
  const redacted = redact(text);
  return redacted === text ? base64 : base64Of(new TextEncoder().encode(redacted));
}

function textOfFile(base64: string): string | undefined {
  try {
    const bytes = atob(base64);
    if (bytes.includes('\0')) return undefined;
    // The Python server's engine has no TextDecoder. This throws unless the bytes are UTF-8.
    return decodeURIComponent(
      bytes.replace(/[%\x80-\xff]/g, (byte) => `%${byte.charCodeAt(0).toString(16)}`),
    );
  } catch {
    return undefined;
  }
}
