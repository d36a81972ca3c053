// Ajv needs eval, which the page's policy forbids and a worker loaded by URL does not inherit. This one only
// starts the validator from a data: URL, whose opaque origin has no storage.
/** Held here, so that it cannot be collected while it starts. */
let validator: Worker;

addEventListener('message', ({ data: script, ports }: MessageEvent<string>) => {
  validator = new Worker(`data:text/javascript;charset=utf-8,${encodeURIComponent(script)}`);
  validator.onerror = (event) => reportError(new Error(event.message || 'The validator did not start.'));
  validator.postMessage(null, [...ports]);
});
