import { secretHider, type Hide } from '../../runtime/secrets.ts';
import type { Result } from '../../tool/table/results.ts';
import { cellText } from '../../tool/table/types.ts';
import type { JsonObject } from '../../tool/types.ts';
import type { SecretFree } from '../secret-free.ts';

const WHOLE_MARK = /^\[secret ([^\]]+)\]$/;

/** A table's results, fit for a file. `columns` are the names of its own columns. */
export function redactResults(results: Result[], columns: string[], secretFree: SecretFree): Result[] {
  const inColumn = <Value>(name: string, value: Value): Value =>
    secretFree.data(value, `Column ${name}`, 'input', name);

  return results.map(({ row, arguments: given, run, ...rest }) => {
    const credentials: [name: string, value: string][] = [];
    const cells = row.cells.map((cell, at) => {
      const text = cellText(cell);
      const redacted = inColumn(columns[at] ?? '', text);
      const name = redacted === text ? undefined : WHOLE_MARK.exec(redacted)?.[1];
      if (name) credentials.push([name, text]);
      return redacted === text ? cell : redacted;
    });
    // A result or an error may repeat the row's own credential.
    const hideOwn = secretHider(credentials);
    const hide: Hide = (value) => secretFree.data(hideOwn(value), 'Results', 'input');
    const byColumn = (values: JsonObject): JsonObject =>
      Object.fromEntries(
        Object.entries(hideOwn(values)).map(([name, value]) => [name, inColumn(name, value)]),
      );
    return {
      ...rest,
      row: { ...row, cells },
      arguments: given.ok
        ? { ...given, value: byColumn(given.value) }
        : { ...given, error: hide(given.error) },
      // A file has only these parts of a run.
      run: run && {
        ...run,
        output: hide(run.output),
        error: run.error && { ...run.error, message: hide(run.error.message) },
        warnings: hide(run.warnings),
      },
    };
  });
}
