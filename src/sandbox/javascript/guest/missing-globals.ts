// These stay undefined, so that code which tests for them with `typeof` takes its other path.
const ADVICE: [names: string, advice: string][] = [
  ['window self', 'A tool does not run in a page. Use globalThis, or the function by its own name.'],
  [
    'document DOMParser Image location navigator',
    'A tool does not run in a page, and has no DOM. Work on the text, and return it.',
  ],
  ['alert confirm prompt', 'A tool cannot prompt the user. Declare an input, or write with console.log.'],
  ['localStorage sessionStorage indexedDB caches', 'Keep data with memory.set_content or in context.'],
  ['XMLHttpRequest WebSocket EventSource', 'Use fetch.'],
  ['FileReader', "Use a Blob's text() or arrayBuffer()."],
  ['Deno Bun', 'Use env for variables, and fetch for requests.'],
  ['Worker MessageChannel BroadcastChannel Atomics', 'A tool has one thread. Use promises.'],
  ['WebAssembly', 'A JavaScript tool does not have it. Write the tool in Python, or call an API.'],
  ['PerformanceObserver', 'Use performance.now().'],
  ['Temporal', 'Use Date and Intl.DateTimeFormat.'],
  ['requestAnimationFrame', 'Use setTimeout.'],
];

/** Adds what to use instead to the message of a ReferenceError for a global of Node or of a browser. */
export function withAdvice(message: string): string {
  const [, name = ''] = /^ReferenceError: '(\w+)' is not defined$/.exec(message) ?? [];
  const advice = adviceOnGlobal(name);
  return advice ? `${message}. ${advice}` : message;
}

export function adviceOnGlobal(name: string): string | undefined {
  return ADVICE.find(([names]) => names.split(' ').includes(name))?.[1];
}
