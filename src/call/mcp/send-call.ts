// The request that calls a tool, with the two things that the client leaves to its user in a browser.
import type { CallToolResult, Client, RequestOptions } from '@modelcontextprotocol/client';
import * as z from 'zod/mini';
import { base64Of } from '../../schema/base64.ts';
import { asObject, own } from '../../schema/json.ts';
import type { Json, JsonObject } from '../../schema/types.ts';

const taskShape = z.looseObject({ task: z.looseObject({ taskId: z.string() }) });
const anyResult = z.looseObject({});

/** `definition` is the server's own. The result is not held to its output schema, since a mismatch is only a warning. */
export function sendCall(
  client: Client,
  definition: JsonObject,
  params: { name: string; arguments: JsonObject; _meta?: JsonObject },
  options: RequestOptions,
): Promise<CallToolResult> {
  if (client.getProtocolEra() === 'modern') {
    const headers = Object.fromEntries(parameterHeaders(definition.inputSchema, params.arguments));
    return client.callTool(params, { ...options, headers });
  }
  const isTask = asObject(definition.execution).taskSupport === 'required';
  return isTask ? callAsTask(client, params, options) : client.callTool(params, options);
}

async function callAsTask(client: Client, params: object, options: RequestOptions): Promise<CallToolResult> {
  const created = await client.request(
    { method: 'tools/call', params: { ...params, task: {} } },
    taskShape,
    options,
  );
  const ofTask = { taskId: created.task.taskId };
  try {
    return (await client.request(
      { method: 'tasks/result', params: ofTask },
      anyResult,
      options,
    )) as CallToolResult;
  } catch (error) {
    client.request({ method: 'tasks/cancel', params: ofTask }, anyResult).catch(() => undefined);
    throw error;
  }
}

/** A server refuses a call whose arguments marked `x-mcp-header` are not in its headers too. */
function parameterHeaders(schema: Json | undefined, value: Json | undefined): [string, string][] {
  const { properties, 'x-mcp-header': name } = asObject(schema);
  if (value === undefined || value === null) return [];
  if (typeof value !== 'object')
    return typeof name === 'string' ? [[`Mcp-Param-${name}`, headerValue(String(value))]] : [];
  return Object.entries(asObject(properties)).flatMap(([key, part]) =>
    parameterHeaders(part, own(asObject(value), key)),
  );
}

function headerValue(text: string): string {
  const isPlain = /^[!-~]([ -~]*[!-~])?$/.test(text) && !text.startsWith('=?base64?');
  return isPlain ? text : `=?base64?${base64Of(new TextEncoder().encode(text))}?=`;
}
