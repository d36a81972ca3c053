// Both are handed to tools whole, so nothing here needs their types.
declare module 'events/events.js' {
  const EventEmitter: object;
  export default EventEmitter;
}

declare module 'path-browserify' {
  const path: object;
  export default path;
}
