import type { Probe } from '../types.ts';
import { isAvailable } from './limits.ts';
import type { JavaScriptStatement } from './module.ts';

/** Can be called, constructed and read from without end, and is empty text. */
const DUMMY = `new Proxy(function () {}, { get: (_, key) => key === Symbol.toPrimitive || key === 'toJSON' ? () => '' : key === 'then' ? undefined : __dummy, has: () => false, apply: () => __dummy, construct: () => __dummy })`;

/** A source whose top level can run although it lacks modules, or the `missing` names. */
export function probeOf(
  preamble: string,
  statements: JavaScriptStatement[],
  missing: string[],
): Omit<Probe, 'makesSeveral'> {
  const isLacking = ({ bindings }: JavaScriptStatement): boolean =>
    bindings.some(({ module }) => !isAvailable(module));
  const dummies = [...missing, ...statements.filter(isLacking).flatMap(({ defines }) => defines)];
  const start = `const __dummy = ${DUMMY}${dummies.map((name) => `, ${name} = __dummy`).join('')};\n${preamble}`;
  const pieces: Pick<JavaScriptStatement, 'text' | 'firstLine' | 'line' | 'copiedFrom'>[] = [
    { text: start, firstLine: 1, line: 1 },
    ...statements.filter((statement) => !isLacking(statement)),
  ];
  return {
    source: pieces.map(({ text }) => text).join('\n'),
    lines: pieces.flatMap(({ text, firstLine, line, copiedFrom }) =>
      text.split('\n').map((_, index) => (copiedFrom ? line : firstLine + index)),
    ),
  };
}
