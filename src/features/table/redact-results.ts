import type { Redactor } from '../../app/redaction/redactor.ts';
import { secretRedactor, type Redact } from '../../runtime/secrets.ts';
import type { JsonObject } from '../../schema/types.ts';
import type { RowResult } from '../../text/table/results.ts';
import { cellText } from '../../text/table/types.ts';

const WHOLE_MARK = /^\[secret ([^\]]+)\]$/;

/** A table's results, fit for a file. `columns` are the names of its own columns. */
export function redactResults(results: RowResult[], columns: string[], redactor: Redactor): RowResult[] {
  const inColumn = <Value>(name: string, value: Value): Value =>
    redactor.data(value, `Column ${name}`, 'input', name);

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
    const hideOwn = secretRedactor(credentials);
    const hide: Redact = (value) => redactor.data(hideOwn(value), 'Results', 'input');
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
