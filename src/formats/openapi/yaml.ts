import { LineCounter, parseDocument } from 'yaml';
import { describeProblem } from '../../tool/json-text.ts';
import { MB } from '../../tool/limits.ts';
import type { Attempt, Json } from '../../tool/types.ts';

/** An alias repeats its anchor, so a small file can stand for a huge value. */
const MAX_VALUES = 4 * MB;

export function parseYaml(text: string): Attempt<Json, string> {
  const lineCounter = new LineCounter();
  const document = parseDocument(text, {
    lineCounter,
    prettyErrors: false,
    merge: true,
    // Checking for repeated keys takes quadratic time.
    uniqueKeys: false,
    logLevel: 'silent',
  });
  const [fault] = document.errors;
  if (fault) {
    const { line, col: column } = lineCounter.linePos(fault.pos[0]);
    return {
      ok: false,
      error: describeProblem({ message: `this is not valid YAML (${fault.message})`, line, column }),
    };
  }
  try {
    let count = 0;
    // A copy as JSON has no cycles and no values of YAML's own.
    const json = JSON.stringify(document.toJS({ maxAliasCount: -1 }), (_key, value: unknown) => {
      if (++count > MAX_VALUES) throw new RangeError('Its aliases stand for too many values');
      return value;
    });
    return { ok: true, value: JSON.parse(json) as Json };
  } catch (error) {
    const cause =
      error instanceof TypeError ? 'An alias is part of its own anchor' : (error as Error).message;
    return { ok: false, error: `The YAML cannot be read. ${cause}.` };
  }
}
