// What a tool's code shows of the framework that it was written for.
import { TOOL_FRAMEWORKS } from '../schema/framework-modules.ts';
import { fileEntryOf } from './entry.ts';
import { codeOf } from './files.ts';
import type { Tool } from './types.ts';

const MCP = /\b(fastmcp|mcp\.server|from mcp\b|modelcontextprotocol)/;
const AGENT =
  /\b(\w*Agent|create_\w*agent|initialize_agent|bind_?[tT]ools|ToolNode|Crew|(generate|stream)Text)\b[.([<]/;
const IMPORTS = /(?:^[ \t]*(?:from|import) |\b(?:from|import|require)[ (]*["'])([\w@./-]+)/gm;

/** A framework, and not the calling rules, decides its name, its inputs and how it is called. */
export function usesFramework(tool: Pick<Tool, 'language' | 'source' | 'entry' | 'files'>): boolean {
  if (!fileEntryOf(tool)) return false;
  const code = codeOf(tool);
  if (tool.language === 'python' && /^class Tools\b/m.test(code)) return true;
  return importsFramework(code, tool.language === 'python');
}

export function importsFramework(code: string, isPython: boolean): boolean {
  if (!isPython && /\b(createTool|tool)\s*[(<]/.test(code) && /\bexecute\b/.test(code)) return true;
  const frameworks = isPython ? TOOL_FRAMEWORKS.python : TOOL_FRAMEWORKS.javascript;
  return [...code.matchAll(IMPORTS)].some(([, module = '']) => frameworks.test(module));
}

/** In any other code, what runs only in the main script is a demo. */
export function startsServerOrAgent(code: string): boolean {
  return MCP.test(code)
    ? /(?<!asyncio|subprocess)\.(run|connect|start|listen)\w*\(|serveStdio/.test(code)
    : AGENT.test(code);
}
