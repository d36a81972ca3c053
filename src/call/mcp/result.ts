import { readBlock } from '../../runtime/mcp-result.ts';
import { asArray, asObject, isObject } from '../../schema/json.ts';
import type { Json, JsonObject } from '../../schema/types.ts';
import type { Tool } from '../../tool/types.ts';

/** Without what the protocol adds to each result, so that the same answer is the same output in both eras. */
export function outputOf({ content: given, structuredContent = null, isError }: JsonObject): JsonObject {
  const content = asArray(given).map(blockOf);
  return {
    content,
    ...(structuredContent !== null && { structuredContent }),
    ...((isError === true || content.length === 0) && { isError: isError === true }),
  };
}

/** A field of the server's own is dropped, as clients drop it. A block of an unknown kind goes on as text. */
function blockOf(block: Json): Json {
  const { type = null, text, data, mimeType, resource } = asObject(block);
  const known = JSON.parse(JSON.stringify({ type, text, data, mimeType, resource })) as Json;
  return [block, known].find((each) => readBlock(each)) ?? { type: 'text', text: JSON.stringify(block) };
}

export function warningsOn({ structuredContent, isError }: JsonObject, { outputSchema }: Tool): string[] {
  if (structuredContent === undefined)
    return outputSchema && !isError
      ? ['The tool has an output schema, and the server sent no structured content.']
      : [];
  return hasLongInteger(structuredContent)
    ? ['The structured content has a whole number too long for JavaScript, which may have lost digits.']
    : [];
}

function hasLongInteger(value: Json): boolean {
  if (typeof value === 'number') return Math.abs(value) > Number.MAX_SAFE_INTEGER && Math.abs(value) < 1e21;
  return (isObject(value) ? Object.values(value) : asArray(value)).some(hasLongInteger);
}
