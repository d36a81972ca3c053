import type { Hide } from '../runtime/secrets.ts';
import type { Run } from '../tool/types.ts';

/** Only what the tool or its caller wrote is searched: a secret such as "exception" must not change the record's shape. */
export function withoutSecrets(run: Run, hide: Hide): Run {
  const written = ['arguments', 'output', 'forModel', 'artifacts', 'warnings', 'context', 'memory'] as const;
  return {
    ...run,
    ...Object.fromEntries(written.filter((field) => field in run).map((field) => [field, hide(run[field])])),
    ...(run.error && { error: { ...run.error, message: hide(run.error.message) } }),
    requests: run.requests.map((entry) => ({ ...entry, method: hide(entry.method), url: hide(entry.url) })),
    logs: run.logs.map((entry) => ({ ...entry, message: hide(entry.message) })),
  };
}
