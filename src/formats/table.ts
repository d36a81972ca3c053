import { anthropic, anthropicStrict } from './providers/anthropic.ts';
import { bedrock } from './providers/bedrock.ts';
import { gemini } from './providers/gemini.ts';
import { mcp } from './providers/mcp.ts';
import { openAiResponses } from './providers/openai-responses.ts';
import { openAi, openAiStrict } from './providers/openai.ts';
import { toolObjects } from './tool-objects.ts';
import { toolwright } from './toolwright.ts';
import type { Format } from './types.ts';

/** Every format, by the name that `toolwright.write` takes. Readers are tried, and writers listed, in this order. */
export const FORMATS = {
  toolwright,
  'tool-objects': toolObjects,
  mcp,
  openai: openAi,
  'openai-strict': openAiStrict,
  'openai-responses': openAiResponses,
  anthropic,
  'anthropic-strict': anthropicStrict,
  gemini,
  bedrock,
} satisfies Record<string, Format>;
