import {
  McpServer,
  ProtocolError,
  ProtocolErrorCode,
  type CallToolResult,
  type ListToolsResult,
} from '@modelcontextprotocol/server';
import { MB } from '../../../tool/limits.ts';
import type { JsonObject } from '../../../tool/types.ts';
import type { Service } from '../rules/service.ts';

/** Well past the limit for arguments, so that the refusal is the tool's and names that limit. */
export const MAX_MESSAGE_BYTES = 64 * MB;

export function mcpServer(service: Service): McpServer {
  const mcp = new McpServer({ name: 'toolwright', version: '1.0.0' });
  // Handlers of its own, since `registerTool` would validate by the SDK's rules.
  const { server } = mcp;
  server.registerCapabilities({ tools: {} });
  server.setRequestHandler('tools/list', () => service.list() as ListToolsResult);
  server.setRequestHandler('tools/call', async ({ params }, { mcpReq }) => {
    const meta = (params._meta ?? {}) as JsonObject;
    const answer = await service.call(
      { name: params.name, meta, ...asText(params.arguments ?? {}) },
      mcpReq.signal,
    );
    if (!answer.ok) throw new ProtocolError(ProtocolErrorCode.InvalidParams, answer.error);
    return answer.value as CallToolResult;
  });
  return mcp;
}

/** The SDK has read the numbers already, so a long integer may have lost digits with no trace. */
function asText(values: object): { argumentsText: string; argumentsFault?: string } {
  let argumentsFault: string | undefined;
  const argumentsText = JSON.stringify(values, (key, value: unknown) => {
    const size = typeof value === 'number' ? Math.abs(value) : 0;
    // From 1e21 on, JSON writers use an exponent and mean no exact integer.
    if (size > Number.MAX_SAFE_INTEGER && (size < 1e21 || size === Infinity))
      argumentsFault = `The value of "${key}" has too many digits for a JSON number. A number this long has to travel as a string.`;
    return value;
  });
  return { argumentsText, argumentsFault };
}
