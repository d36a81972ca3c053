declare module '*?bundle' {
  export const text: string;
  export const hash: string;
}

declare module 'pyodide/pyodide.asm.mjs' {
  const createPyodideModule: NonNullable<import('pyodide/ffi').PyodideConfig['createPyodideModule']>;
  export default createPyodideModule;
}

declare module 'fake-indexeddb/auto';
