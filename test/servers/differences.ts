// Where a server is known to differ from the page. docs/mcp-servers.md lists the same.

/** Cases of the contract that no server is asked, and why. */
export const NOT_SERVED = {
  'a time limit past 180 s is refused (js)': 'Such a tool cannot be saved, so it is never exported.',
  'source past 1 MB is refused (js)': 'Such a tool cannot be saved, so it is never exported.',
  'a schema that is not valid is named (js)': 'Export leaves such a tool out, and says why.',
  'the memory limit holds against large blocks (js)': 'Buffers get more room than the limit.',
  "Python's files count as memory, even when sparse (py)": "A server's files are on its disk.",
  'a key named __proto__ is only a key (js)': 'The SDK drops an argument of that name.',
  'any text survives, and is sent to the model as it is (py)': 'The SDK refuses half of a surrogate pair.',
};

/** Cases that fail with the same kind of error, but for these fields of it. */
export const ENGINE_DECIDES = {
  'a failed run changes neither memory nor context (js)': ['message'],
  "recursion that ends the browser's stack is an exception (js)": ['message', 'line'],
  "recursion that ends the browser's stack is an exception (py)": ['message', 'line'],
  'a missing module is named (py)': ['message'],
  'a crash of the interpreter is reported (py)': ['message'],
  'the memory limit holds against many blocks (js)': ['line'],
  'the memory limit holds against small objects (js)': ['line'],
  'the memory limit holds against small objects (py)': ['line'],
};
