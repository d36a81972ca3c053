import { inspect } from 'node:util';
import { placeFinder } from '../../../runtime/javascript/stack.ts';
import { MaskedError, RuleError } from '../../../runtime/job.ts';
import { STACK_OVERFLOW, isStackOverflow } from '../../../sandbox/failures.ts';
import { withAdvice } from '../../../sandbox/javascript/guest/missing-globals.ts';
import type { RunError } from '../../../tool/types.ts';

export const TOOL_FILE = 'tool-source.js';

/** Worded as on the page, wherever the words are not the engine's own. It has no stack, which no client may see. */
export function describeError(thrown: unknown): RunError {
  if (thrown instanceof MaskedError) return { ...describeError(thrown.cause), masked: thrown.message };
  if (!(thrown instanceof Error))
    return {
      kind: 'exception',
      message: typeof thrown === 'string' ? thrown : `The code threw ${inspect(thrown)}`,
    };
  const place = thrown instanceof RuleError ? thrown.place : undefined;
  return { ...kindAndMessage(thrown), ...(place ?? placeFinder(TOOL_FILE)(String(thrown.stack))) };
}

function kindAndMessage(error: Error): RunError {
  if (error instanceof RuleError) return { kind: error.kind, message: error.message };
  if (error instanceof RangeError && isStackOverflow(error)) return STACK_OVERFLOW;
  const text = String(error)
    .replace(/^Error: /, '')
    .replace(/(?<=^ReferenceError: )\S+(?= is not defined$)/, "'$&'");
  // Node's `fetch` says why it failed only in the cause.
  const isVague = /^TypeError: (fetch failed|terminated)$/.test(text) && error.cause instanceof Error;
  return { kind: 'exception', message: isVague ? `${text}: ${causeOf(error)}` : withAdvice(text) };
}

function causeOf(error: Error): string {
  const { message, code = '' } = error.cause as NodeJS.ErrnoException;
  return message || code;
}
