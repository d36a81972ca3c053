import type { Json } from '../../../schema/types.ts';

/** One entry of `tool_calls` in a chunk. A text that was left out is empty. */
export interface CallPiece {
  index: number | undefined;
  id: string;
  name: string;
  argumentsText: string;
  /** Holds Gemini's thought signature. */
  extra: Json | undefined;
}

/**
 * Joins the pieces of a reply's calls. Servers give several calls one index or one id, give each piece a new id,
 * repeat the name, and send `{}` before the real arguments, so no single field says where a call starts.
 */
export function joinCalls(pieces: CallPiece[]): CallPiece[] {
  const calls: CallPiece[] = [];
  for (const [at, piece] of pieces.entries()) {
    const call = latestLike(piece, calls);
    if (!call || startsAnother(piece, call, pieces[at + 1])) {
      calls.push({ ...piece });
      continue;
    }
    call.id ||= piece.id;
    call.name ||= piece.name;
    call.extra ??= piece.extra;
    call.argumentsText = joinArguments(call.argumentsText, piece.argumentsText);
  }
  return calls.filter(({ name, argumentsText }) => name || argumentsText);
}

function latestLike({ index, id }: CallPiece, calls: CallPiece[]): CallPiece | undefined {
  const hasIndex = (call: CallPiece): boolean => index === undefined || call.index === index;
  return calls.findLast((call) => hasIndex(call) && id !== '' && call.id === id) ?? calls.findLast(hasIndex);
}

function startsAnother(piece: CallPiece, call: CallPiece, next: CallPiece | undefined): boolean {
  if (!piece.name || !call.name) return false;
  if (piece.name !== call.name) return true;
  const hasOtherId = piece.id !== '' && call.id !== '' && piece.id !== call.id;
  if (hasOtherId) return piece.argumentsText === '' || opensObject(piece.argumentsText);
  // A name may come alone, and its arguments in the next piece.
  const isNameAlone = piece.argumentsText === '' && next?.name === '' && next.index === piece.index;
  const { argumentsText } = isNameAlone ? next : piece;
  if (!opensObject(argumentsText) || !isCompleteObject(call.argumentsText)) return false;
  const isRepeat = piece.id !== '' && argumentsText === call.argumentsText;
  return !isRepeat && !isEmptyObject(call.argumentsText);
}

function joinArguments(earlier: string, next: string): string {
  if (!opensObject(next)) return earlier + next;
  if (isEmptyObject(earlier)) return next;
  const addsNothing = (next === earlier || isEmptyObject(next)) && isCompleteObject(earlier);
  return addsNothing ? earlier : earlier + next;
}

function opensObject(text: string): boolean {
  return /^\s*\{/.test(text);
}

function isEmptyObject(text: string): boolean {
  return /^\s*\{\s*\}\s*$/.test(text);
}

function isCompleteObject(text: string): boolean {
  if (!text.trimEnd().endsWith('}')) return false;
  try {
    JSON.parse(text);
    return true;
  } catch {
    return false;
  }
}
