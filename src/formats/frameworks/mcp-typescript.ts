import type { JavaScriptFramework } from '../../source/adapt/types.ts';
import { readFramework } from '../code/read.ts';
import standIns from '../code/stand-ins/mcp-sdk.js?raw';
import type { Format } from '../types.ts';

const SDK: JavaScriptFramework & { sign: RegExp } = {
  label: 'the MCP server',
  sign: /["']@modelcontextprotocol\/(?!client|sdk\/client)/,
  modules: /^(@modelcontextprotocol\/|zod-to-json-schema$)/,
  makers: [],
  registrars: ['tool', 'registerTool'],
  hasToolLists: true,
  replacement: { module: 'ai', exports: ['tool'] },
  standIns,
  adapters: [
    {
      name: 'fromMcpServer',
      when: 'always',
      note: 'fromMcpServer calls its handler, and gives the structured content or the text of the result. It has no client to ask.',
    },
  ],
};

/** Its `tool` takes what `McpServer.tool` takes. */
const CLAUDE_AGENT_SDK: typeof SDK = {
  ...SDK,
  label: 'the Claude Agent SDK',
  sign: /["']@anthropic-ai\/claude-(agent-sdk|code)["']/,
  modules: /^@anthropic-ai\/claude-/,
  makers: ['tool'],
};

/** A server written with the official TypeScript SDK, on `McpServer` or on the low-level `Server`. */
export const mcpTypeScript: Format = {
  readSource: async (file, services) =>
    (await readFramework(file, { javascript: CLAUDE_AGENT_SDK, timeoutMs: Infinity }, services)) ??
    readFramework(file, { javascript: SDK, timeoutMs: Infinity }, services),
};
