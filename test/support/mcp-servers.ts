// MCP servers on loopback: one on the official SDK, the reference server, and one by hand that can misbehave.
import {
  acceptedContent,
  createMcpHandler,
  fromJsonSchema,
  inputRequired,
  McpServer,
  WebStandardStreamableHTTPServerTransport,
} from '@modelcontextprotocol/server';
import { createServer as createEverything } from '@modelcontextprotocol/server-everything/dist/server/index.js';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';
import { z } from 'zod';

export const CORS = {
  'access-control-allow-origin': '*',
  'access-control-allow-headers': '*, authorization',
  'access-control-allow-methods': '*',
  'access-control-expose-headers': '*',
};

export const said = (text) => ({ content: [{ type: 'text', text }] });
export const definition = (name, more) => ({
  name,
  description: `Returns ${name}.`,
  inputSchema: { type: 'object' },
  ...more,
});

/** Serves a function from `Request` to `Response`. `hits` has each request, and `cors` and `intercept` can be changed. */
export async function serveFetch(answer) {
  const served = { hits: [], cors: CORS, intercept: undefined };
  const server = createServer(async (incoming, outgoing) => {
    const { method, url, headers } = incoming;
    const body = method === 'POST' ? await buffer(incoming) : undefined;
    const leaving = new AbortController();
    outgoing.once('close', () => leaving.abort());
    const hit = { method, url, headers, message: body?.[0] === 123 ? JSON.parse(body) : undefined };
    served.hits.push(hit);
    const request = new Request(served.origin + url, { method, headers, body, signal: leaving.signal });
    const response =
      (await served.intercept?.(request, hit)) ??
      (method === 'OPTIONS' ? new Response(null, { status: 204 }) : await answer(request, hit));
    outgoing
      .writeHead(response.status, { ...served.cors, ...Object.fromEntries(response.headers) })
      .flushHeaders();
    await pipeline(response.body ?? [], outgoing).catch(() => outgoing.destroy());
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const host = `127.0.0.1:${server.address().port}`;
  return Object.assign(served, {
    host,
    origin: `http://${host}`,
    url: `http://${host}/mcp`,
    calls: () => served.hits.filter(({ message }) => message?.method === 'tools/call'),
    close: () => (server.closeAllConnections(), server.close()),
  });
}

/** It speaks 2026-07-28. `stopped` counts the calls of `wait` that were cancelled. */
export async function serveOfficial() {
  const readOnly = { annotations: { readOnlyHint: true } };
  const handler = createMcpHandler(() => {
    const server = new McpServer({ name: 'official', version: '2' }, { capabilities: { logging: {} } });
    const twice = {
      inputSchema: z.object({ n: z.number() }),
      outputSchema: z.object({ n: z.number() }),
      ...readOnly,
    };
    server.registerTool('twice', twice, ({ n }) => ({
      ...said(String(2 * n)),
      structuredContent: { n: 2 * n },
    }));
    const region = { type: 'object', properties: { region: { type: 'string', 'x-mcp-header': 'Region' } } };
    server.registerTool('route', { inputSchema: fromJsonSchema(region) }, (values) => said(values.region));
    server.registerTool('wait', readOnly, async ({ mcpReq }) => {
      const params = {
        progressToken: mcpReq._meta.progressToken,
        progress: 1,
        total: 3,
        message: 'Counting',
      };
      await mcpReq.notify({ method: 'notifications/progress', params });
      await mcpReq.log('warning', 'Slow today');
      if (!mcpReq.signal.aborted) await once(mcpReq.signal, 'abort');
      served.stopped++;
      return said('Too late');
    });
    server.registerTool('greet', {}, ({ mcpReq }) => {
      const requestedSchema = z.object({ name: z.string().min(2) });
      if (mcpReq.inputResponses)
        return said(`Hello, ${acceptedContent(mcpReq.inputResponses, 'who')?.name ?? 'nobody'}`);
      return inputRequired({
        inputRequests: { who: inputRequired.elicit({ message: 'Who is there?', requestedSchema }) },
      });
    });
    return server;
  });
  const served = Object.assign(await serveFetch((request) => handler.fetch(request)), { stopped: 0 });
  return served;
}

/** The reference server, which speaks 2025 and keeps sessions. Its own command would listen on every interface. */
export async function serveEverything() {
  const sessions = new Map();
  const endings = [];
  const served = await serveFetch(async (request, { message }) => {
    const known = sessions.get(request.headers.get('mcp-session-id'));
    if (known) return known.handleRequest(request);
    if (message?.method !== 'initialize') {
      const error = { code: -32000, message: 'Bad Request: No valid session ID provided' };
      return Response.json({ jsonrpc: '2.0', id: message?.id, error }, { status: 400 });
    }
    const transport = new WebStandardStreamableHTTPServerTransport({
      sessionIdGenerator: randomUUID,
      onsessioninitialized: (id) => sessions.set(id, transport),
    });
    const { server, cleanup } = createEverything();
    endings.push(() => (cleanup(transport.sessionId), server.close()));
    await server.connect(transport);
    return transport.handleRequest(request);
  });
  const { close } = served;
  return Object.assign(served, { sessions, close: () => (endings.forEach((end) => end()), close()) });
}

/** It speaks 2025, lists `tools` two to a page, and answers a call with `onCall`: a result, or a whole `Response`. */
export async function serveByHand(...tools) {
  const results = {
    initialize: () => ({
      protocolVersion: '2025-06-18',
      capabilities: { tools: {} },
      serverInfo: { name: 'shop', version: '1' },
    }),
    'tools/list': ({ cursor = 0 } = {}) => ({
      tools: served.tools.slice(Number(cursor), Number(cursor) + 2),
      ...(Number(cursor) + 2 < served.tools.length && { nextCursor: String(Number(cursor) + 2) }),
    }),
    'tools/call': (params, hit) => served.onCall(params, hit),
  };
  const served = await serveFetch(async (request, hit) => {
    if (!new URL(request.url).pathname.startsWith('/mcp')) return new Response('Not found', { status: 404 });
    if (!hit.message) return new Response(null, { status: 405 });
    const { id, method, params } = hit.message;
    if (id === undefined) return new Response(null, { status: 202 });
    const result = await results[method]?.(params, hit);
    if (result instanceof Response) return result;
    return Response.json({
      jsonrpc: '2.0',
      id,
      ...(result ? { result } : { error: { code: -32601, message: 'Method not found' } }),
    });
  });
  return Object.assign(served, {
    tools,
    onCall: ({ name, arguments: values }) => said(`${name} ${JSON.stringify(values)}`),
  });
}

/** A fixture for `test.extend`: starts servers, and closes them after the test. */
// eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
export async function startFixture({}, use) {
  const started = [];
  await use(async (starting) => started[started.push(await starting) - 1]);
  for (const server of started) server.close();
}

/** Opens the dialog, and presses Connect. */
export async function beginConnecting(app, text) {
  await app.choose('New tool', 'Connect an MCP server');
  await app.dialog.getByLabel('URL or config').fill(text);
  await app.button('Connect', app.dialog).click();
}

export async function addListed(app) {
  await app.dialog.getByRole('button', { name: /^Add \d+ tool/ }).click();
  await app.dialog.waitFor({ state: 'hidden' });
}
