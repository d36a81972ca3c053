import { ownFrames } from '../../../runtime/javascript/stack.ts';
import { STACK_LIMITS } from '../../../tool/limits.ts';
import type { StackFrame } from '../../../tool/types.ts';
import { TOOL_FILE } from '../protocol.ts';

/** The compiler's variable for a default export, after which the engine names a function that has no name. */
const DEFAULT_EXPORT = '__toolwrightDefault';

/** The stack of a custom error starts inside its class, which is not where it was thrown. */
export function traceOutsideConstructors(error: Error): string {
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
    .filter((frame) => /^\s+at /.test(frame) && !classes.some((start) => frame.trimStart().startsWith(start)))
    .join('\n');
}

export function stackIn(trace: string): StackFrame[] {
  const frames = ownFrames(trace, TOOL_FILE).map((frame) => ({
    ...frame,
    name: frame.name.replace(DEFAULT_EXPORT, 'default'),
  }));
  return withoutMiddle(withoutRepeats(frames));
}

function withoutRepeats(frames: StackFrame[]): StackFrame[] {
  const kept: StackFrame[] = [];
  for (const frame of frames) {
    const last = kept.at(-1);
    if (last?.name === frame.name && last.file === frame.file && last.line === frame.line)
      last.omitted = (last.omitted ?? 0) + 1;
    else kept.push(frame);
  }
  return kept;
}

function withoutMiddle(frames: StackFrame[]): StackFrame[] {
  const innermost = STACK_LIMITS.frames - STACK_LIMITS.outermost;
  const middle = frames.splice(innermost, frames.length - STACK_LIMITS.frames);
  const before = frames[innermost - 1];
  if (before) for (const { omitted = 0 } of middle) before.omitted = (before.omitted ?? 0) + 1 + omitted;
  return frames;
}
