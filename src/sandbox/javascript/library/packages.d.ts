// These packages are ports of Node's modules, and come without types.
declare module 'assert/build/assert.js' {
  export { default } from 'node:assert';
}

declare module 'assert/build/internal/util/comparisons.js' {
  const comparisons: object;
  export default comparisons;
}

declare module 'events/events.js' {
  export { default } from 'node:events';
}

declare module 'path-browserify' {
  export { default } from 'node:path';
}

declare module 'readable-stream/lib/stream.js' {
  export { default } from 'node:stream';
}

declare module 'string_decoder/lib/string_decoder.js' {
  export { StringDecoder } from 'node:string_decoder';
}

declare module 'util/support/types.js' {
  const types: object;
  export default types;
}
