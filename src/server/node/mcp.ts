import {
  McpServer,
  ProtocolError,
  ProtocolErrorCode,
  type CallToolResult,
  type ListToolsResult,
} from '@modelcontextprotocol/server';
import { MB } from '../../schema/limits.ts';
import type { JsonObject } from '../../schema/types.ts';
import type { CallOrigin } from '../core/callers.ts';
import { asJsonText, tooManyDigits } from '../core/request.ts';
import type { ToolService } from '../core/service.ts';

/** Well past the limit for arguments, so that the refusal is the tool's and names that limit. */
export const MAX_MESSAGE_BYTES = 64 * MB;

/** Over HTTP, the 2025 protocol cancels a call in a request of its own, which another `McpServer` answers. */
const cancellable = new Map<string, AbortController>();

export function mcpServer(service: ToolService, origin: CallOrigin): McpServer {
  const mcp = new McpServer({ name: 'toolwright', version: '1.0.0' });
  // Handlers of its own, since `registerTool` would validate by the SDK's rules.
  const { server } = mcp;
  server.registerCapabilities({ tools: {} });
  server.setRequestHandler('tools/list', () => service.list() as ListToolsResult);
  const keyOf = (requestId: unknown): string => JSON.stringify([origin.httpSession, requestId]);
  if (origin.httpSession)
    server.setNotificationHandler('notifications/cancelled', ({ params }) =>
      cancellable.get(keyOf(params.requestId))?.abort(),
    );
  server.setRequestHandler('tools/call', async ({ params }, { mcpReq }) => {
    const meta = (params._meta ?? {}) as JsonObject;
    // The SDK has read the numbers already.
    const { text: argumentsText, roundedKey } = asJsonText(params.arguments ?? {});
    const argumentsError = roundedKey === undefined ? undefined : tooManyDigits(roundedKey);
    const request = { ...origin, name: params.name, meta, argumentsText, argumentsError };
    const [key, controller] = [keyOf(mcpReq.id), new AbortController()];
    cancellable.set(key, controller);
    const answer = await service
      .call(request, AbortSignal.any([mcpReq.signal, controller.signal]))
      .finally(() => cancellable.delete(key));
    if (!answer.ok) throw new ProtocolError(ProtocolErrorCode.InvalidParams, answer.error);
    return answer.value as CallToolResult;
  });
  return mcp;
}
