import type * as Ast from 'acorn';
import { limit, noteOn } from '../notes.ts';
import type { Note } from '../types.ts';
import { JavaScriptModule, nodesIn, requiredModule } from './module.ts';

const AVAILABLE =
  /^(zod(\/v[34])?|zod-to-json-schema|@kikoyu\/core|ai|@openai\/agents|@mastra\/core\/tools|node-fetch|axios|(node:)?(assert(\/strict)?|buffer|crypto|events|path|perf_hooks|process|querystring|timers(\/promises)?|url|util))$/;
const BROWSER_GLOBALS =
  /^(window|document|navigator|(local|session)Storage|indexedDB|DOMParser|XMLHttpRequest|WebSocket|Worker|Image|FileReader|alert)$/;

export function isAvailable(module: string): boolean {
  return AVAILABLE.test(module);
}

/** What will not work in these parts of a file. */
export function limitsOf(module: JavaScriptModule, parts: Ast.AnyNode[]): Note[] {
  const nodes = parts.flatMap(nodesIn).map(({ node }) => node);
  const modules = nodes.flatMap((node) =>
    node.type === 'ImportDeclaration' ? String(node.source.value) : (requiredModule(node) ?? []),
  );
  const globals = nodes.flatMap((node) =>
    node.type === 'Identifier' && BROWSER_GLOBALS.test(node.name) && module.isGlobal(node) ? node.name : [],
  );
  return [
    ...noteOn(
      modules.filter((name) => !isAvailable(name)),
      (list) =>
        limit(`A tool cannot import ${list}. Copy in what it needs from there, or call an API with fetch.`),
    ),
    ...noteOn(globals, (list) => limit(`Code that uses ${list} fails: a tool does not run in a page.`)),
  ];
}

/** @throws SourceError */
export function limitsOfScript(source: string): Note[] {
  const module = new JavaScriptModule(source, 'javascript');
  return limitsOf(module, module.program.body);
}
