// Reads the person's own frames out of an engine's stack trace.
import { PROJECT_FOLDER } from '../../schema/paths.ts';
import type { Place, StackFrame } from '../../tool/types.ts';

const NAME = /^\s*at (.*) $/;

/** `toolFile` names the frames of the tool's source. */
function ownFramePattern(toolFile: string): RegExp {
  return new RegExp(`(?:^|[( ])(?:${PROJECT_FOLDER}/([^:\\n]+)|${toolFile}):(\\d+)`);
}

function placeOf([, file, line]: RegExpExecArray): Place {
  return { ...(file !== undefined && { file }), line: Number(line) };
}

/** Gives a function that finds the innermost of the person's own frames in a stack trace. */
export function placeFinder(toolFile: string): (trace: string) => Place | undefined {
  const own = ownFramePattern(toolFile);
  return (trace) => {
    const found = own.exec(trace);
    return found ? placeOf(found) : undefined;
  };
}

/** Those of a stack trace's frames that are in the project's files. */
export function projectPlaces(trace: string): Required<Place>[] {
  const placeIn = placeFinder('(?!)');
  return trace.split('\n').flatMap((text) => {
    const place = placeIn(text);
    return place?.file === undefined ? [] : { file: place.file, line: place.line };
  });
}

/** Innermost first. The place of a syntax error is in no function, and so is no frame. */
export function ownFrames(trace: string, toolFile: string): StackFrame[] {
  const own = ownFramePattern(toolFile);
  return trace.split('\n').flatMap((text) => {
    const found = own.exec(text);
    const name = found && NAME.exec(text.slice(0, found.index))?.[1];
    return found && name ? { name, ...placeOf(found) } : [];
  });
}
