import { curl } from './curl.ts';
import { fastMcp } from './fastmcp.ts';
import { flowise } from './flowise.ts';
import { langChain } from './langchain.ts';
import { mastra } from './mastra.ts';
import { mcpTypeScript } from './mcp-typescript.ts';
import { openWebUi } from './open-webui.ts';
import { openAiAgents } from './openai-agents.ts';
import { openApi } from './openapi.ts';
import { plainCode } from './plain-code.ts';
import { anthropic, anthropicStrict } from './providers/anthropic.ts';
import { bedrock } from './providers/bedrock.ts';
import { gemini } from './providers/gemini.ts';
import { mcp } from './providers/mcp.ts';
import { openAiResponses } from './providers/openai-responses.ts';
import { openAi, openAiStrict } from './providers/openai.ts';
import { nodeServer } from './servers/node.ts';
import { pythonServer } from './servers/python.ts';
import { toolObjects } from './tool-objects.ts';
import { toolwright } from './toolwright.ts';
import type { Format } from './types.ts';
import { typingMind } from './typingmind.ts';
import { vercelAi } from './vercel-ai.ts';

/** Every format, by the name that `toolwright.write` takes. Readers are tried, and writers listed, in this order. */
export const FORMATS = {
  toolwright,
  openapi: openApi,
  curl,
  flowise,
  typingmind: typingMind,
  'open-webui': openWebUi,
  fastmcp: fastMcp,
  'mcp-typescript': mcpTypeScript,
  'openai-agents': openAiAgents,
  langchain: langChain,
  mastra,
  'vercel-ai': vercelAi,
  'tool-objects': toolObjects,
  'plain-code': plainCode,
  // Bare definitions come after the platforms, whose files contain such definitions.
  mcp,
  openai: openAi,
  'openai-strict': openAiStrict,
  'openai-responses': openAiResponses,
  anthropic,
  'anthropic-strict': anthropicStrict,
  gemini,
  bedrock,
  'mcp-server-node': nodeServer,
  'mcp-server-python': pythonServer,
} satisfies Record<string, Format>;
