import type { Outcome } from '../runtime/job.ts';
import type { RunError } from '../tool/types.ts';

export function failure(error: RunError): Outcome {
  return { ok: false, error, warnings: [] };
}

/** The browser's own stack ran out under the engine, which cannot go on after that. */
export function isStackOverflow(error: unknown): boolean {
  return /maximum call stack|too much recursion/i.test(String(error));
}

export const STACK_OVERFLOW: RunError = {
  kind: 'exception',
  message: 'Stack overflow: the recursion is endless or too deep.',
};

export const OUT_OF_MEMORY: RunError = { kind: 'memory', message: 'Out of memory.' };

export const NEVER_SETTLES: RunError = {
  kind: 'exception',
  message: 'The code awaits a promise that nothing is left to settle.',
};

/** Leaves out the warnings that only repeat the error. */
export function warningsBeside({ message }: RunError, warnings: string[]): string[] {
  return warnings.filter((warning) => !`: ${warning}`.endsWith(`: ${message}`));
}

/** A tool's `process.exit`. */
export function refuseExit(code: unknown = 0): never {
  throw new Error(
    `The code called process.exit(${String(code)}). Return a result or throw an error instead.`,
  );
}
