// Between offsets and the protocol's lines and characters.
import type { Position, Range } from 'vscode-languageserver-protocol';
import type { Span } from '../types.ts';

export function positionAt(text: string, offset: number): Position {
  const lines = text.slice(0, offset).split('\n');
  return { line: lines.length - 1, character: lines.at(-1)?.length ?? 0 };
}

export function spanOf(text: string, { start, end }: Range): Span {
  return { from: offsetAt(text, start), to: offsetAt(text, end) };
}

function offsetAt(text: string, { line, character }: Position): number {
  let offset = 0;
  for (let passed = 0; passed < line; passed++) offset = text.indexOf('\n', offset) + 1 || text.length;
  return Math.min(offset + character, text.length);
}
