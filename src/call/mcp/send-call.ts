// The request that calls a tool, with the two things that the client leaves to its user in a browser.
import { SdkHttpError, type Client, type RequestOptions } from '@modelcontextprotocol/client';
import * as z from 'zod/mini';
import { base64Of } from '../../schema/base64.ts';
import { asObject, isObject, own } from '../../schema/json.ts';
import type { Json, JsonObject } from '../../schema/types.ts';
import { ServerError } from './server-error.ts';

const taskShape = z.looseObject({ task: z.looseObject({ taskId: z.string() }) });
const anyResult = z.custom<JsonObject>(isObject);

/** `definition` is the server's own. The client's `callTool` would refuse a whole result for one odd part. */
export function sendCall(
  client: Client,
  definition: JsonObject,
  params: { name: string; arguments: JsonObject; _meta?: JsonObject },
  options: RequestOptions,
): Promise<JsonObject> {
  const isModern = client.getProtocolEra() === 'modern';
  if (!isModern && asObject(definition.execution).taskSupport === 'required')
    return callAsTask(client, params, options);
  const headers = Object.fromEntries(
    isModern ? parameterHeaders(definition.inputSchema, params.arguments) : [],
  );
  return client.request({ method: 'tools/call', params }, anyResult, { ...options, headers });
}

async function callAsTask(client: Client, params: object, options: RequestOptions): Promise<JsonObject> {
  const created = await client.request(
    { method: 'tools/call', params: { ...params, task: {} } },
    taskShape,
    options,
  );
  const ofTask = { taskId: created.task.taskId };
  try {
    return await client.request({ method: 'tasks/result', params: ofTask }, anyResult, options);
  } catch (error) {
    client.request({ method: 'tasks/cancel', params: ofTask }, anyResult).catch(() => undefined);
    // As a lost session, it would have the call made a second time.
    throw error instanceof SdkHttpError
      ? new ServerError('other', `The server began the task, and then answered with status ${error.status}.`)
      : error;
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
