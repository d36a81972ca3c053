/** On stderr, since the stdout of `toolwright mcp` is the protocol's. */
export function log(text: string): void {
  console.error(`toolwright: ${text}`);
}
