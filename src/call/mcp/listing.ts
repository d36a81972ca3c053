import type { Client } from '@modelcontextprotocol/client';
import * as z from 'zod/mini';
import type { Json } from '../../schema/types.ts';
import { MAX_TOOLS_IN_FILE } from '../../tool/limits.ts';
import { ServerError } from './server-error.ts';

/** The client's own `listTools` refuses a whole list for one bad definition. */
const pageShape = z.looseObject({ tools: z.array(z.unknown()), nextCursor: z.nullish(z.string()) });
const MAX_PAGES = 2000;

/** Every page of the server's tools, unchecked. */
export async function listDefinitions(client: Client, signal: AbortSignal): Promise<Json[]> {
  const definitions: Json[] = [];
  const cursors = new Set<string>();
  for (let params = {}; ;) {
    const { tools, nextCursor } = await client.request({ method: 'tools/list', params }, pageShape, {
      signal,
    });
    if (definitions.length + tools.length > MAX_TOOLS_IN_FILE)
      throw new ServerError(
        'other',
        `The server lists more than the limit of ${MAX_TOOLS_IN_FILE.toLocaleString('en-US')} tools.`,
      );
    definitions.push(...(tools as Json[]));
    if (!nextCursor) return definitions;
    if (cursors.has(nextCursor) || cursors.size >= MAX_PAGES)
      throw new ServerError('other', "The pages of the server's list of tools never end.");
    cursors.add(nextCursor);
    params = { cursor: nextCursor };
  }
}
