import { placeAmong } from '../../../runtime/javascript/project-code.ts';
import { MaskedError, RuleError } from '../../../runtime/job.ts';
import type { RunError } from '../../../tool/types.ts';
import { OUT_OF_MEMORY, STACK_OVERFLOW } from '../../failures.ts';
import { TOOL_FILE } from '../protocol.ts';
import { format } from './console.ts';
import { withAdvice } from './missing-globals.ts';

export function describeError(thrown: unknown): RunError {
  try {
    if (thrown instanceof MaskedError) return { ...describeError(thrown.cause), masked: thrown.message };
    if (!(thrown instanceof Error)) return { kind: 'exception', message: messageOfOther(thrown) };
    const place = thrown instanceof RuleError ? thrown.place : undefined;
    return {
      ...kindAndMessage(thrown),
      ...(place ?? placeAmong(framesOutsideConstructors(thrown), TOOL_FILE)),
    };
  } catch {
    return { kind: 'exception', message: 'The code threw something that cannot be read.' };
  }
}

/** The stack of a custom error starts inside its class, which is not where it was thrown. */
function framesOutsideConstructors(error: Error): string[] {
  const classes: string[] = [];
  for (
    let kind: unknown = error.constructor;
    typeof kind === 'function';
    kind = Object.getPrototypeOf(kind)
  ) {
    if (kind.name) classes.push(`at ${kind.name} (`);
  }
  return String(error.stack)
    .split('\n')
    .filter((frame) => !classes.some((start) => frame.trimStart().startsWith(start)));
}

function kindAndMessage(error: Error): RunError {
  if (error instanceof RuleError) return { kind: error.kind, message: error.message };
  const text = String(error);
  if (text === 'InternalError: out of memory') return OUT_OF_MEMORY;
  if (text === 'InternalError: stack overflow') return STACK_OVERFLOW;
  // A plain Error's name tells a model nothing; that of a TypeError does.
  return { kind: 'exception', message: withAdvice(text.replace(/^Error: /, '')) };
}

function messageOfOther(thrown: unknown): string {
  return typeof thrown === 'string' ? thrown : `The code threw ${format([thrown])}`;
}
