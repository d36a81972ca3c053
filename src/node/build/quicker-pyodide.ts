// Edits to Pyodide's scripts that shorten the start of each worker. Its version is pinned.
import type { Plugin } from 'vite';

export const quickerPyodide: Plugin = {
  name: 'quicker-pyodide',
  transform: {
    filter: { id: /pyodide(\.asm)?\.mjs$/ },
    handler(code, id) {
      const edited = withoutWorkerCheck(code);
      return id.endsWith('.asm.mjs') ? parsedOnce(withSharedWrappers(edited)) : edited;
    },
  },
};

/**
 * Pyodide refuses a worker in which `importScripts` works. The frame's policy blocks the attempt, but to report where,
 * Chromium parses the whole script twice more.
 */
function withoutWorkerCheck(code: string): string {
  return replaced(code, 'globalThis.importScripts("data:text/javascript,"),!0', 'false');
}

/** It compiles a small module for each of some 250 imported functions, which have a few signatures among them. */
function withSharedWrappers(code: string): string {
  const shared = replaced(
    code,
    'var module=new WebAssembly.Module(bytes);var instance=new WebAssembly.Instance(module,{e:{f:func}})',
    'var module=wrappers[sig]??=new WebAssembly.Module(bytes);var instance=new WebAssembly.Instance(module,{e:{f:func}})',
  );
  return replaced(shared, 'var convertJsFunctionToWasm=', 'var wrappers={};var convertJsFunctionToWasm=');
}

/** Nearly all of the script is one function. In brackets, a browser parses it once and not twice. */
function parsedOnce(code: string): string {
  return `export default (${replaced(code, 'export default _createPyodideModule;', '')});`;
}

function replaced(code: string, old: string, wanted: string): string {
  if (!code.includes(old)) throw new Error(`Pyodide's script no longer has ${old}`);
  return code.replace(old, () => wanted);
}
