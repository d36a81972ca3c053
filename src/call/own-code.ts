// Keeps to the places that the tool's code has. A compiled program ends on a line that the source lacks.
import type { Place, RunError, Tool } from '../tool/types.ts';

export function withinOwnCode(
  { file, line, stack = [], causes = [], ...error }: RunError,
  { source = '', files = {} }: Tool,
): RunError {
  const lineCount = source.split('\n').length;
  const isOwn = (place: Place): boolean =>
    place.file === undefined ? place.line <= lineCount : Object.hasOwn(files, place.file);

  const ownStack = stack.filter(isOwn);
  // The errors that a library chains inside itself would bury those of the code.
  const ownCauses = causes
    .map((cause) => ({ ...cause, stack: cause.stack.filter(isOwn) }))
    .filter((cause) => cause.stack.length > 0);
  return {
    ...error,
    ...(file !== undefined && { file }),
    ...(line !== undefined && (file !== undefined || line <= lineCount) && { line }),
    ...(ownStack.length > 0 && { stack: ownStack }),
    ...(ownCauses.length > 0 && { causes: ownCauses }),
  };
}
