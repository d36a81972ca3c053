import {
  createMcpHandler,
  hostHeaderValidationResponse,
  localhostAllowedHostnames,
  localhostAllowedOrigins,
  originValidationResponse,
} from '@modelcontextprotocol/server';
import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { MAX_MESSAGE_BYTES } from '../../schema/limits.ts';
import type { ToolService } from '../core/service.ts';
import { randomId } from './cipher.ts';
import { mcpServer } from './mcp.ts';

const LOOPBACK = '127.0.0.1';
const SESSION_HEADER = 'mcp-session-id';
const FIRST_WITHOUT_SESSIONS = '2026-07-28';

/** Serves Streamable HTTP to this machine alone, and gives the URL. */
export async function serveHttp(service: ToolService, port: number): Promise<string> {
  const handler = createMcpHandler(
    ({ requestInfo }) =>
      mcpServer(service, { transport: 'http', httpSession: requestInfo?.headers.get(SESSION_HEADER) }),
    { maxRequestBodySize: MAX_MESSAGE_BYTES },
  );

  async function answer(incoming: IncomingMessage, outgoing: ServerResponse): Promise<void> {
    const request = requestOf(incoming, outgoing);
    // Otherwise any web page could call the tools, directly or through a name that it points at loopback.
    const refusal =
      hostHeaderValidationResponse(request, localhostAllowedHostnames()) ??
      originValidationResponse(request, localhostAllowedOrigins()) ??
      (new URL(request.url).pathname === '/mcp' ? undefined : new Response('Use /mcp.', { status: 404 }));
    const { status, headers, body } = refusal ?? (await handler.fetch(request));
    if (startsSession(request)) outgoing.setHeader(SESSION_HEADER, randomId());
    outgoing.writeHead(status, Object.fromEntries(headers));
    await pipeline((body ?? []) as AsyncIterable<Uint8Array>, outgoing);
  }

  const server = createServer(
    (incoming, outgoing) => void answer(incoming, outgoing).catch(() => outgoing.destroy()),
  );
  await once(server.listen(port, LOOPBACK), 'listening');
  return `http://${LOOPBACK}:${(server.address() as AddressInfo).port}/mcp`;
}

/** A client of the 2025 protocol sends back the id that it is given, which tells it apart from other clients. */
function startsSession({ headers }: Request): boolean {
  return !headers.has(SESSION_HEADER) && (headers.get('mcp-protocol-version') ?? '') < FIRST_WITHOUT_SESSIONS;
}

function requestOf(incoming: IncomingMessage, outgoing: ServerResponse): Request {
  const { method, url = '/' } = incoming;
  const leaving = new AbortController();
  outgoing.once('close', () => leaving.abort());
  const init = {
    method,
    headers: incoming.headers as Record<string, string>,
    body: method === 'POST' ? (Readable.toWeb(incoming) as ReadableStream) : undefined,
    duplex: 'half',
    signal: leaving.signal,
  };
  return new Request(`http://${LOOPBACK}${url}`, init);
}
