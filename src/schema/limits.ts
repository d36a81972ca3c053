export const MB = 1024 * 1024;

/** For arguments and for results. */
export const VALUE_LIMITS = { bytes: 16 * MB, depth: 200 } as const;
/** Of MCP and of the bridge. Well past the limit for arguments, so that the refusal is the tool's and names that limit. */
export const MAX_MESSAGE_BYTES = 64 * MB;
/** Holds a schema or a test for the deepest value that a tool may take: a level of data is two of schema. */
export const MAX_FILE_DEPTH = 500;

export function byteLength(text: string): number {
  return new TextEncoder().encode(text).length;
}

/** Whether the text takes more than `bytes` in UTF-8. Most texts are settled by their length alone. */
export function isLargerThan(text: string, bytes: number): boolean {
  if (text.length * 3 <= bytes) return false;
  return text.length > bytes || byteLength(text) > bytes;
}

/** The text, or its first `length` characters and an ellipsis. */
export function truncate(text: string, length: number): string {
  return text.length > length ? `${text.slice(0, length)}…` : text;
}
