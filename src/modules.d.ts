declare module '*?bundle' {
  export const text: string;
  export const hash: string;
}

declare module 'virtual:python-snapshot' {
  const url: string;
  export default url;
}

declare module 'pyodide/pyodide.asm.mjs' {
  const createPyodideModule: import('pyodide').PyodideConfigWithDefaults['createPyodideModule'];
  export default createPyodideModule;
}

declare module 'fake-indexeddb/auto';

declare module 'idb?memory' {
  export { openDB } from 'idb';
}
