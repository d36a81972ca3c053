import type * as Ast from 'acorn';
import { isFromNpm, isInSandbox, isLacking, isNodeModule } from '../../javascript/specifiers.ts';
import { change, limit, noteOn } from '../notes.ts';
import type { Note } from '../types.ts';
import { JavaScriptModule, nodesIn, requiredModule } from './module.ts';

const BROWSER_GLOBALS =
  /^(window|document|navigator|(local|session)Storage|indexedDB|DOMParser|XMLHttpRequest|WebSocket|Worker|Image|FileReader|alert)$/;

/** A tool has it without a download. */
export function isBuiltIn(module: string): boolean {
  return isNodeModule(module) ? !isLacking(module) : isInSandbox(module);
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
      modules.filter((name) => !isBuiltIn(name) && !isFromNpm(name)),
      (list) =>
        limit(`A tool cannot import ${list}. Copy in what it needs from there, or call an API with fetch.`),
    ),
    ...noteOn(
      modules.filter((name) => isFromNpm(name)),
      (list) => change(`Its first run asks to download ${list} from npm.`),
    ),
    ...noteOn(globals, (list) => limit(`Code that uses ${list} fails: a tool does not run in a page.`)),
  ];
}

/** @throws SourceError */
export function limitsOfScript(source: string): Note[] {
  const module = new JavaScriptModule(source, 'javascript');
  return limitsOf(module, module.program.body);
}
