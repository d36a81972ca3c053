import { errorForModel } from '../../../runtime/for-model.ts';
import { MB, isLargerThan } from '../../../schema/limits.ts';

/** The official clients hang up on a message of over 10 MB, and stay disconnected. */
const MAX_RESULT_MB = 9;
const LONE_SURROGATE = /\\ud[89a-f]/;

/** A result that every client can read. Python's refuses half an emoji. */
export function readableByClients(result: object): object {
  const text = JSON.stringify(result);
  if (isLargerThan(text, MAX_RESULT_MB * MB)) {
    const message = `The tool ran, but its result, artifacts and context are larger than the ${MAX_RESULT_MB} MB that an MCP client takes.`;
    // With no `_meta`, since a client that sent an empty context back would wipe its own.
    return { content: [{ type: 'text', text: errorForModel({ kind: 'output', message }) }], isError: true };
  }
  if (!LONE_SURROGATE.test(text)) return result;
  return JSON.parse(text, (_key, value: unknown) =>
    typeof value === 'string' ? value.toWellFormed() : value,
  ) as object;
}
