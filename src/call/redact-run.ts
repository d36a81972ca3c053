import type { Redact } from '../runtime/secrets.ts';
import { isJsonText } from '../runtime/secrets/replace.ts';
import { base64Of } from '../schema/base64.ts';
import { sameJson } from '../schema/json.ts';
import type { ContentBlock, RequestRecord, Run } from '../tool/types.ts';

export const REDACTION_WARNING =
  'The value of a secret was redacted from what the model is sent, and reads [secret NAME] there.';

/** For a run whose result a model has yet to get: it also warns if that result was changed. */
export function redactAndWarn(run: Run, hide: Redact): Run {
  // A batch has the warning of each of its items, and is then redacted again as a whole.
  const warnings = run.warnings.filter((text) => !text.endsWith(REDACTION_WARNING));
  const redacted = withoutSecrets({ ...run, warnings }, hide);
  const hasWarned = warnings.length < run.warnings.length;
  const isSame = redacted.forModel === run.forModel && sameJson(redacted.content, run.content);
  return isSame && !hasWarned
    ? redacted
    : { ...redacted, warnings: [...redacted.warnings, REDACTION_WARNING] };
}

/** Only what the tool or its caller wrote is searched: a secret such as "exception" must not change the record's shape. */
export function withoutSecrets(run: Run, hide: Redact): Run {
  const written = ['arguments', 'output', 'artifacts', 'warnings', 'context', 'memory'] as const;
  return {
    ...run,
    ...Object.fromEntries(written.filter((field) => field in run).map((field) => [field, hide(run[field])])),
    ...(run.error && { error: { ...run.error, message: hide(run.error.message) } }),
    ...(run.content && { content: run.content.map((block) => redactedBlock(block, hide)) }),
    forModel: redactedForModel(run, hide),
    requests: run.requests.map((entry) => redactedRequest(entry, hide)),
    logs: run.logs.map((entry) => ({ ...entry, message: hide(entry.message) })),
  };
}

function redactedForModel({ ok, output, forModel }: Run, hide: Redact): string {
  const redacted = hide(forModel);
  if (redacted === forModel || !ok || typeof output === 'string' || isJsonText(redacted)) return redacted;
  // A number or an object that is the secret as a whole has become a bare mark.
  if (isJsonText(forModel)) return JSON.stringify(redacted);
  const isNumber = String(Number(forModel)) === forModel;
  return isNumber ? JSON.stringify(hide(Number(forModel))) : redacted;
}

function redactedRequest(request: RequestRecord, hide: Redact): RequestRecord {
  const { method, url, headers, body } = request;
  return {
    ...request,
    method: hide(method),
    url: hide(url),
    ...(headers && { headers: hide(headers) }),
    ...(body !== undefined && { body: hide(body) }),
  };
}

function redactedBlock(block: ContentBlock, hide: Redact): ContentBlock {
  if (block.type === 'text') return { ...block, text: hide(block.text) };
  if (block.type !== 'resource') return { ...block, data: redactedFile(block.data, hide) };
  const { uri, blob } = block.resource;
  return { ...block, resource: { ...block.resource, uri: hide(uri), blob: redactedFile(blob, hide) } };
}

/** A file that is text, such as CSV or SVG, is redacted as text. Any other keeps every byte. */
export function redactedFile(base64: string, hide: Redact): string {
  let text: string;
  try {
    const bytes = atob(base64);
    if (bytes.includes('\0')) return base64;
    // The Python server's engine has no TextDecoder. This throws unless the bytes are UTF-8.
    text = decodeURIComponent(
      bytes.replace(/[%\x80-\xff]/g, (byte) => `%${byte.charCodeAt(0).toString(16)}`),
    );
  } catch {
    return base64;
  }
  const redacted = hide(text);
  return redacted === text ? base64 : base64Of(new TextEncoder().encode(redacted));
}
