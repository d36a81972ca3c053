/** Names the function that holds top-level code, for stack traces. A property does so without declaring a variable. */
export function namedAsTopLevel(anonymousFunction: string): string {
  return `(0, { "<module>": ${anonymousFunction} }["<module>"])`;
}
