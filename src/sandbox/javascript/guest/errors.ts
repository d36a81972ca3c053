import { placeFinder } from '../../../runtime/javascript/stack.ts';
import { MaskedError, RuleError } from '../../../runtime/job.ts';
import { STACK_LIMITS } from '../../../tool/limits.ts';
import type { ErrorCause, RunError } from '../../../tool/types.ts';
import { OUT_OF_MEMORY, STACK_OVERFLOW } from '../../failures.ts';
import { TOOL_FILE } from '../protocol.ts';
import { format } from './console.ts';
import { withAdvice } from './missing-globals.ts';
import { stackIn, traceOutsideConstructors } from './stack.ts';

export function describeError(thrown: unknown): RunError {
  try {
    if (thrown instanceof MaskedError) return { ...describeError(thrown.cause), masked: thrown.message };
    if (!(thrown instanceof Error)) return { kind: 'exception', message: messageOfOther(thrown) };
    if (thrown instanceof RuleError && thrown.place) return { ...kindAndMessage(thrown), ...thrown.place };
    const trace = traceOutsideConstructors(thrown);
    return {
      ...kindAndMessage(thrown),
      ...placeFinder(TOOL_FILE)(trace),
      stack: stackIn(trace),
      causes: causesOf(thrown),
    };
  } catch {
    return { kind: 'exception', message: 'The code threw something that cannot be read.' };
  }
}

function causesOf(error: Error): ErrorCause[] {
  const chain = new Set([error]);
  // A set's iterator also visits what is added on the way.
  for (const link of chain) {
    const cause: unknown = link instanceof AggregateError ? (link.cause ?? link.errors[0]) : link.cause;
    if (cause instanceof Error && chain.size <= STACK_LIMITS.causes) chain.add(cause);
  }
  return [...chain].slice(1).map((cause) => ({
    message: kindAndMessage(cause).message,
    stack: stackIn(traceOutsideConstructors(cause)),
  }));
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
