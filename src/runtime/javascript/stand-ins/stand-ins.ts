import type { Fields, Startup } from '../entry-point/startup.ts';
import { aiSdk } from './ai-sdk.ts';
import { fastMcp } from './fastmcp.ts';
import { langChain } from './langchain.ts';
import { mastra } from './mastra.ts';
import { mcpHandler, mcpSdk } from './mcp-sdk.ts';
import { openAiAgents } from './openai-agents.ts';

export type StandIn = (startup: Startup) => Fields;

/** Frameworks move their names between subpaths, so each subpath has all the names of its package. */
export const STAND_INS: [specifiers: RegExp, standIn: StandIn][] = [
  [/^(@modelcontextprotocol\/|@anthropic-ai\/claude-)/, mcpSdk],
  [/^mcp-handler$/, mcpHandler],
  [/^fastmcp(\/|$)/, fastMcp],
  [/^(langchain|@langchain\/(core|langgraph))(\/|$)/, langChain],
  [/^(ai|@ai-sdk\/provider-utils)$/, aiSdk],
  [/^@openai\/agents/, openAiAgents],
  [/^@mastra\/core/, mastra],
];

/** For code that is handed its server, and imports at most the type of it. */
export function anyServer(startup: Startup): object {
  const { McpServer } = mcpSdk(startup) as { McpServer: new () => { server: Fields } };
  const { FastMCP } = fastMcp(startup) as { FastMCP: () => Fields };
  const [server, { addTool, addTools }] = [new McpServer(), FastMCP()];
  const setRequestHandler = (server.server.setRequestHandler as () => void).bind(server.server);
  return Object.assign(server, { setRequestHandler, addTool, addTools });
}

export function standInFor(specifier: string): StandIn | undefined {
  return STAND_INS.find(([specifiers]) => specifiers.test(specifier))?.[1];
}
