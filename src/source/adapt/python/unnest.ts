import MagicString from 'magic-string';
import { child, descendantsOf, type Node } from '../../parameters/python/tree.ts';
import { endOf } from './statements.ts';

/**
 * Servers often define their tools inside a function such as `register(mcp)`. This moves the bodies of such
 * functions to the top level. Every line keeps its number.
 */
export function unnest(source: string, functions: Node[]): string {
  const code = new MagicString(source);
  const blank = (start: number, end: number): void =>
    void code.update(start, end, source.slice(start, end).replace(/[^\n]/g, ''));

  for (const statement of functions) {
    const definition = child(statement, 'FunctionDefinition') ?? statement;
    const body = child(definition, 'Body');
    const [colon, first] = body?.children ?? [];
    if (!body || !colon || !first) continue;
    blank(statement.start, colon.start + 1);

    const nodes = descendantsOf(body);
    const texts = nodes.filter(({ kind }) => kind === 'String' || kind === 'FormatString');
    const indent = source.slice(source.lastIndexOf('\n', first.start) + 1, first.start);
    for (const { index } of source.slice(body.start, endOf(body)).matchAll(new RegExp(`\n${indent}`, 'g'))) {
      const at = body.start + index + 1;
      if (!texts.some(({ start, text }) => start < at && at < start + text.length))
        code.remove(at, at + indent.length);
    }
    // What is returned is most often the server, and may name its handlers.
    for (const { kind, start, text } of body.children)
      if (kind === 'ReturnStatement') code.remove(start, start + (/^return */.exec(text)?.[0].length ?? 0));
    for (const { kind, start } of nodes)
      if (kind === 'nonlocal') code.update(start, start + kind.length, 'global');
  }
  return code.toString();
}
