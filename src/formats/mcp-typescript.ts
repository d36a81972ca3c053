import { readFramework, type SourceFormat } from './code/read.ts';
import standIns from './code/stand-ins/mcp-sdk.js?raw';
import type { Format } from './types.ts';

const FORMAT: SourceFormat = {
  timeoutMs: Infinity,
  javascript: {
    label: 'the MCP server',
    sign: /["']@modelcontextprotocol\//,
    modules: /^@modelcontextprotocol\//,
    makers: [],
    registrars: ['tool', 'registerTool'],
    replacement: { module: 'ai', exports: ['tool'] },
    standIns,
    adapters: [
      {
        name: 'fromMcpServer',
        when: 'always',
        note: 'fromMcpServer calls its handler, and gives the structured content or the text of the result. It has no client to ask.',
      },
    ],
  },
};

/** A server written with the official TypeScript SDK's `McpServer`. */
export const mcpTypeScript: Format = {
  readSource: (file, services) => readFramework(file, FORMAT, services),
};
